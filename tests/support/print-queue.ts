import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'

export const CUPSD = '/usr/sbin/cupsd'

/** A printer that takes PDF, on A4 unless the job asks for another size. */
const PPD = `*PPD-Adobe: "4.3"
*FormatVersion: "4.3"
*LanguageVersion: English
*LanguageEncoding: ISOLatin1
*Manufacturer: "Test"
*ModelName: "Test"
*NickName: "Test"
*cupsFilter2: "application/pdf application/pdf 0 -"
*OpenUI *PageSize: PickOne
*DefaultPageSize: A4
*PageSize A4: "<</PageSize[595 842]>>setpagedevice"
*CloseUI: *PageSize
*DefaultImageableArea: A4
*ImageableArea A4: "12 12 583 830"
*DefaultPaperDimension: A4
*PaperDimension A4: "595 842"
*CustomPageSize True: "pop pop pop <</PageSize[5 -2 roll]>>setpagedevice"
*ParamCustomPageSize Width: 1 points 18 842
*ParamCustomPageSize Height: 2 points 18 842
`

/** A real CUPS on a socket of its own, with no network. Its printers discard their jobs, which stay in the spool. */
export async function startPrintQueue(printers: Record<string, string>) {
  const folder = mkdtempSync(join(tmpdir(), 'bionabio-cups-'))
  const [socket, spool] = [join(folder, 'socket'), join(folder, 'spool')]
  for (const name of ['ppd', 'spool', 'state']) mkdirSync(join(folder, name))
  const write = (name, ...lines) => writeFileSync(join(folder, name), `${lines.join('\n')}\n`)
  write(
    'cups-files.conf',
    `ServerRoot ${folder}`,
    `RequestRoot ${spool}`,
    ...['StateDir', 'CacheDir', 'TempDir'].map((name) => `${name} ${folder}/state`),
    ...['AccessLog', 'ErrorLog'].map((name) => `${name} ${folder}/log`),
    `PageLog ${folder}/pages`,
    `Printcap ${folder}/printcap`,
  )
  write(
    'cupsd.conf',
    `Listen ${socket}`,
    'Browsing No',
    'PageLogFormat %j %p %{media}',
    'PreserveJobFiles Yes',
    '<Policy default>\nJobPrivateValues none\n<Limit All>\nOrder deny,allow\n</Limit>\n</Policy>',
  )
  write('pages')

  let daemon
  async function stop() {
    if (daemon?.kill()) await once(daemon, 'exit')
  }
  async function install(installed: Record<string, string>) {
    await stop()
    for (const name of Object.keys(installed)) write(`ppd/${name}.ppd`, PPD)
    write(
      'printers.conf',
      ...Object.entries(installed).map(
        ([name, title]) =>
          `<Printer ${name}>\nInfo ${title}\nDeviceURI file:///dev/null\nState Idle\nAccepting Yes\n</Printer>`,
      ),
    )
    rmSync(socket, { force: true })
    const files = ['-c', join(folder, 'cupsd.conf'), '-s', join(folder, 'cups-files.conf')]
    daemon = spawn(CUPSD, ['-f', ...files], { stdio: ['ignore', 'ignore', 'inherit'] })
    while (!existsSync(socket)) {
      if (daemon.exitCode !== null) throw new Error('CUPS did not start.')
      await sleep(50)
    }
  }
  await install(printers)

  return {
    env: { CUPS_SERVER: socket },
    /** Replaces the printers, by name and title. */
    install,
    /** The jobs received, the oldest first: each one's file, and the printer and paper that CUPS logged for it. */
    jobs: () =>
      [...readFileSync(join(folder, 'pages'), 'utf8').matchAll(/^(\d+) (\S+) (\S+)$/gm)].map(
        ([, id, printer, media]) => ({ file: join(spool, `d${id.padStart(5, '0')}-001`), printer, media }),
      ),
    async dispose() {
      await stop()
      rmSync(folder, { recursive: true, force: true })
    },
  }
}

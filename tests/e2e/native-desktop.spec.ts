import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from '../support/app.ts'

const xdotool = (...args) => execFileSync('xdotool', args.map(String), { encoding: 'utf8', timeout: 30_000 })
const findWindow = (title) =>
  String(spawnSync('xdotool', ['search', '--onlyvisible', '--name', title]).stdout).trim()

test.skip(process.platform !== 'linux', 'Drives GTK through X11')

let windowManager
test.beforeAll(async () => {
  windowManager = spawn('openbox', { stdio: 'ignore' })
  await expect.poll(() => spawnSync('xdotool', ['get_num_desktops']).status).toBe(0)
})
test.afterAll(async () => {
  windowManager.kill()
  await once(windowManager, 'exit')
})

test("the system's own save dialog writes the file, and a real Ctrl+L locks", async ({
  launch,
}, testInfo) => {
  const [documents, config] = ['documentos', 'config'].map((name) => testInfo.outputPath(name))
  for (const folder of [documents, config]) mkdirSync(folder, { recursive: true })
  writeFileSync(join(config, 'user-dirs.dirs'), `XDG_DOCUMENTS_DIR="${documents}"\n`)
  const app = await launch({ env: { XDG_CONFIG_HOME: config } })
  await app.setUpAdmin()

  const saving = app.page.evaluate(() =>
    window.bionabio.invoke('records.saveChart', {
      name: 'casos',
      format: 'txt',
      content: new Uint8Array([97]),
    }),
  )
  await expect.poll(() => findWindow('^Salvar')).not.toBe('')
  // GTK ignores the button until it has loaded the folder.
  await expect(() => {
    const dialog = findWindow('^Salvar')
    if (dialog) {
      const [, width, height] = /Geometry: (\d+)x(\d+)/.exec(xdotool('getwindowgeometry', dialog))
      xdotool('mousemove', '--window', dialog, width - 50, height - 25, 'click', 1)
    }
    expect(dialog).toBe('')
  }).toPass({ timeout: 30_000, intervals: [500] })

  const { value: file } = await saving
  expect(JSON.stringify(file)).not.toContain(documents)
  expect(readdirSync(documents)).toEqual([file.name])
  expect(readFileSync(join(documents, file.name), 'utf8')).toBe('a')
  const shown = await app.captureShell()
  await app.call('files.showInFolder', { id: file.id })
  expect(await shown()).toEqual([join(documents, file.name)])

  xdotool('windowactivate', '--sync', findWindow('BIONABIO$'), 'key', 'ctrl+l')
  await expect(app.page.getByRole('heading', { name: 'Sessão bloqueada' })).toBeVisible()
  await app.screenshot('locked')
  await app.checkAccessibility()
})

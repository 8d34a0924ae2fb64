import { execFile, spawnSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { seedLab } from '../support/bulk-records.ts'
import { bionabio, CLI } from '../support/cli.ts'
import { sheetsOf } from '../support/exports.ts'
import { scratchFolder } from '../support/scratch.ts'
import { DIALECT, PASSWORD, startTestServer } from '../support/server.ts'

const ENV = { BIONABIO_PASSWORD: PASSWORD }

describe.runIf(DIALECT === 'sqlite')('bionabio export', () => {
  let server, member, researcher

  beforeAll(async () => {
    server = await startTestServer()
    member = await server.signIn()
    researcher = await server.signIn({ is_researcher: true })
    await seedLab(server.ctx.db, member.user.id, 100)
  })
  afterAll(() => server.close())

  const args = ({ user }, format, out) => [
    'export',
    '--server',
    server.url,
    '--email',
    user.email,
    '--format',
    format,
    '--out',
    out,
  ]

  test('saves the file and prints its path; --all is for researchers', async () => {
    const path = join(scratchFolder(), 'tudo.xlsx')
    expect(await bionabio([...args(researcher, 'xlsx', path), '--all'], ENV)).toMatchObject({
      code: 0,
      stdout: `${path}\n`,
    })
    expect((await sheetsOf(readFileSync(path))).Amostras).toHaveLength(200)
  })

  test.each([
    ['json', ['--all'], 'Apenas pesquisadores podem exportar todos os dados.'],
    ['pdf', [], 'Formato desconhecido. Use: excel, csv, json'],
  ])('refuses %s %o with the cause, and writes nothing', async (format, more, message) => {
    const folder = scratchFolder()
    expect(await bionabio([...args(member, format, join(folder, 'dados')), ...more], ENV)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(message),
    })
    expect(readdirSync(folder)).toEqual([])
  })

  test.for([
    ['full', 'true', 'Não há espaço em disco para salvar "dados.json"'],
    ['read-only', 'mount -o remount,ro "$0"', 'a pasta é somente leitura'],
  ])(
    'on a %s disk it says so, and the file that was there is unharmed',
    async ([, prepare, message], { skip }) => {
      const folder = scratchFolder()
      const shell = [process.getuid?.() === 0 ? '-m' : '-rm', 'sh', '-c']
      const mount = 'mount -t tmpfs -o size=64k tmpfs "$0"'
      skip(
        spawnSync('unshare', [...shell, mount, folder]).status !== 0 && !process.env.CI,
        'This system allows no private mount',
      )

      const script = `${mount} && echo anterior > "$0/dados.json" && ${prepare} && "$@"; echo "exit $?"; ls -A "$0"; cat "$0/dados.json"`
      const command = [process.execPath, CLI, ...args(member, 'json', join(folder, 'dados.json'))]
      const { stdout, stderr } = await promisify(execFile)(
        'unshare',
        [...shell, script, folder, ...command],
        { env: { ...process.env, ...ENV } },
      )
      expect(stderr).toContain(message)
      expect(stdout).toBe('exit 1\ndados.json\nanterior\n')
    },
  )
})

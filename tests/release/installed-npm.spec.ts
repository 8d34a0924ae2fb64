import { execFile } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { ADMIN, expect, test } from '../support/app.ts'
import { runMainJob } from '../support/main-job.ts'

const ROOT = new URL('../..', import.meta.url)
let work, env

/** As from a person's own terminal: none of the variables that `npm test` hands down. */
async function run(program, args, cwd = work) {
  const outside = Object.entries(process.env).filter(([name]) => !/^(npm_|INIT_CWD$)/.test(name))
  return (await promisify(execFile)(program, args, { cwd, env: { ...Object.fromEntries(outside), ...env } }))
    .stdout
}

const SOURCES = {
  tarball: async () =>
    join(work, (await run('npm', ['pack', '--silent', '--pack-destination', work], ROOT)).trim()),
  'git-url': async () => `git+${ROOT.href.replace(/\/$/, '')}`,
}

test.beforeAll(() => {
  work = mkdtempSync(join(tmpdir(), 'bionabio-npm-'))
  env = { XDG_CACHE_HOME: join(work, 'cache'), BIONABIO_PASSWORD: ADMIN.password }
})
test.afterAll(() => rmSync(work, { recursive: true, force: true }))

for (const [name, source] of Object.entries(SOURCES)) {
  test(`a global install from a ${name} runs the subcommands and the main job`, async ({ launch }) => {
    test.setTimeout(900_000)
    const prefix = join(work, name)
    await run('npm', ['install', '--global', '--prefix', prefix, await source()])
    const bionabio = join(prefix, 'bin', 'bionabio')
    expect(
      await run(
        bionabio,
        ['user', 'add', '--data', 'dados', '--email', ADMIN.email, '--name', ADMIN.name],
        prefix,
      ),
    ).toContain('Conta criada')
    expect(await run(bionabio, ['backup', '--data', 'dados'], prefix)).toContain(
      join(prefix, 'dados', 'backups'),
    )

    const app = await launch({ executablePath: bionabio, env })
    expect(await app.electron.evaluate(({ app }) => app.getAppPath())).toContain(env.XDG_CACHE_HOME)
    await app.quit()
    await runMainJob(() => launch({ executablePath: bionabio, env }))
  })
}

import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, posix } from 'node:path'
import { fileURLToPath } from 'node:url'
import { beforeAll, expect, it } from 'vitest'

const ROOT = fileURLToPath(new URL('../..', import.meta.url))

/** A file, what it imports, and the rules that this breaks. With `type`, it imports only a type. */
const IMPORTS = [
  ['electron/domain/node.ts', 'node:fs', ['no-node']],
  ['renderer/ui/node.ts', 'path', ['no-node']],
  ['electron/domain/up.ts', 'electron/sheets/a.ts', ['layers']],
  ['electron/sheets/up.ts', 'type electron/server/a.ts', ['layers']],
  ['electron/server/window.ts', 'electron', ['layers']],
  ['electron/client/window.ts', 'type electron', ['layers']],
  ['electron/main/server.ts', 'electron/server/a.ts', ['layers']],
  ['electron/cli/main.ts', 'electron/main/a.ts', ['layers']],
  ['preload/client.ts', 'electron/client/a.ts', ['layers']],
  ['renderer/client.ts', 'electron/client/a.ts', ['layers']],
  ['renderer/bridge.ts', 'preload/a.ts', ['types-only']],
  ['renderer/types.ts', 'type preload/a.ts', []],
  ['electron/workers/window.ts', 'electron', ['types-only']],
  ['electron/workers/types.ts', 'type electron', []],
  ['electron/main/window.ts', 'electron', []],
  ['electron/cli/client.ts', 'electron/client/a.ts', []],
  ['electron/server/platform/db/up.ts', 'type electron/server/store/list/a.ts', ['lines']],
  ['electron/server/platform/db/root.ts', 'electron/server/a.ts', ['lines']],
  ['electron/server/store/rows/up.ts', 'electron/server/people/users/a.ts', ['lines']],
  ['electron/server/people/inbox/beside.ts', 'electron/server/reference/places/a.ts', ['lines']],
  ['electron/server/reference/content/up.ts', 'electron/server/specimens/hosts/a.ts', ['lines']],
  ['electron/server/specimens/tubes/up.ts', 'electron/server/reports/records/a.ts', ['lines']],
  ['electron/server/exchange/exports/beside.ts', 'electron/server/reports/records/a.ts', ['lines']],
  ['electron/server/exchange/exports/down.ts', 'electron/server/specimens/hosts/a.ts', []],
  ['renderer/ui/up.ts', 'renderer/features/map/a.ts', ['lines']],
  ['renderer/features/home/up.ts', 'renderer/app/a.ts', ['lines']],
  ['renderer/features/home/inner.ts', 'renderer/features/imports/review/a.ts', ['inner-folder']],
  ['renderer/features/imports/inner.ts', 'renderer/features/imports/review/a.ts', []],
]

/** Each folder imports a type from the next, and no file is part of a circle itself. */
const CIRCLES = [
  ['electron/domain/one', 'electron/domain/two'],
  ['electron/sheets/one', 'electron/sheets/two'],
  ['electron/main/one', 'electron/main/two'],
  ['electron/server/people/one', 'electron/server/people/two'],
  ['renderer/features/one', 'renderer/features/two', 'renderer/features/three'],
]

let violations

beforeAll(() => {
  const folder = mkdtempSync(join(tmpdir(), 'bionabio-imports-'))
  function write(file, text) {
    mkdirSync(dirname(join(folder, file)), { recursive: true })
    writeFileSync(join(folder, file), text)
  }
  const links = CIRCLES.flatMap((circle) =>
    circle.map((from, at) => [`${from}/link.ts`, `type ${circle[(at + 1) % circle.length]}/a.ts`]),
  )
  for (const [file, imported] of [...IMPORTS, ...links]) {
    const [target, type = ''] = imported.split(' ').reverse()
    const ours = target.endsWith('.ts')
    if (ours) write(target, 'export class A {}')
    const specifier = ours ? `./${posix.relative(posix.dirname(file), target)}` : target
    write(file, `import ${type} { A } from '${specifier}'`)
  }
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction')
  const command = join(ROOT, 'node_modules/dependency-cruiser/bin/dependency-cruise.mjs')
  const rules = join(ROOT, 'build/import-rules.mjs')
  const { stdout } = spawnSync(
    process.execPath,
    [command, '-c', rules, '-T', 'json', 'electron', 'preload', 'renderer'],
    { cwd: folder, encoding: 'utf8' },
  )
  rmSync(folder, { recursive: true })
  violations = JSON.parse(stdout).summary.violations
})

const brokenBy = (path) => violations.filter(({ from }) => from === path).map(({ rule }) => rule.name)

it.each(IMPORTS)('%s importing %s breaks %j', (file, _, rules) => expect(brokenBy(file)).toEqual(rules))

it.each(CIRCLES)('a circle between folders is found in %s', (...circle) => {
  expect(circle.map(brokenBy)).toEqual(circle.map(() => ['folder-circle']))
})

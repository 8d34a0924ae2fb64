import { spawnSync } from 'node:child_process'
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterEach, beforeEach, expect, it } from 'vitest'
import { writeFileAtomically } from '../../electron/client/atomic-file.ts'

const MODULE = new URL('../../electron/client/atomic-file.ts', import.meta.url).href
let folder, path

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'bionabio-atomic-'))
  path = join(folder, 'dados.xlsx')
})
afterEach(() => rmSync(folder, { recursive: true }))

it('keeps the previous file when the source fails or the person cancels, and replaces it otherwise', async () => {
  writeFileSync(path, 'anterior')
  async function* broken() {
    yield 'metade'
    throw new Error('cut')
  }
  await expect(writeFileAtomically(path, broken())).rejects.toThrow('cut')
  await expect(writeFileAtomically(path, 'x', { signal: AbortSignal.abort() })).rejects.toMatchObject({
    code: 'CANCELLED',
  })
  expect([readdirSync(folder), readFileSync(path, 'utf8')]).toEqual([['dados.xlsx'], 'anterior'])

  expect(await writeFileAtomically(path, 'ação')).toBe(6)
  expect([readdirSync(folder), readFileSync(path, 'utf8')]).toEqual([['dados.xlsx'], 'ação'])
})

it('says that the folder does not exist', async () => {
  await expect(writeFileAtomically(join(folder, 'no', 'a.csv'), '')).rejects.toThrow('a pasta não existe')
})

it.for([
  ['size=1m', 'Não há espaço em disco para salvar "dados.xlsx"'],
  ['ro', 'a pasta é somente leitura'],
])('leaves no half file on a disk mounted %s, and says why', ([options, message], { skip }) => {
  const unshare = process.getuid?.() === 0 ? ['-m'] : ['-rm']
  const mount = `mount -t tmpfs -o ${options} tmpfs "$0"`
  const canMount = spawnSync('unshare', [...unshare, 'sh', '-c', mount, folder]).status === 0
  skip(!canMount && !(process.env.CI && process.platform === 'linux'), 'This system allows no private mount')

  const script = `const { writeFileAtomically } = await import(${JSON.stringify(MODULE)})
    await writeFileAtomically(${JSON.stringify(path)}, Buffer.alloc(3e6)).catch((error) => console.log(error.message))`
  const command = `${mount} && "$1" --input-type=module -e "$2" && echo "left: [$(ls -A "$0")]"`
  const { stdout } = spawnSync('unshare', [...unshare, 'sh', '-c', command, folder, process.execPath, script])
  expect(String(stdout)).toContain(message)
  expect(String(stdout)).toContain('left: []')
})

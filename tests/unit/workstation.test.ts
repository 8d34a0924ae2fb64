import { createHash } from 'node:crypto'
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterEach, beforeEach, describe, expect, it } from 'vitest'
import { idleTooLong } from '../../electron/domain/session/idle.ts'
import { parseServerAddress } from '../../electron/domain/session/server-address.ts'
import { displayName, initialsOf, sessionUserSchema } from '../../electron/domain/session/user.ts'
import { readPolicy } from '../../electron/main/policy.ts'
import { filingOf, noteDatabase } from '../../electron/main/connection/databases.ts'
import { Drafts } from '../../electron/main/session/drafts.ts'

let folder
beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'bionabio-workstation-'))))
afterEach(() => rmSync(folder, { recursive: true }))

describe('server addresses', () => {
  it.each([
    [' Lab.Exemplo.test/ ', 'https://lab.exemplo.test', false],
    ['https://exemplo.test/bionabio/api/', 'https://exemplo.test/bionabio', false],
    ['localhost:8000', 'http://localhost:8000', false],
    ['http://[::1]:8000', 'http://[::1]:8000', false],
    ['http://192.0.2.7:8000', 'http://192.0.2.7:8000', true],
    ['http://127.0.0.1.exemplo.test', 'http://127.0.0.1.exemplo.test', true],
  ])('reads %j', (typed, url, insecure) => {
    expect(parseServerAddress(typed)).toEqual({ ok: true, url, insecure })
  })

  it.each(['', 'meu servidor', 'ftp://exemplo.test', 'https://ana:senha@exemplo.test', 'exemplo.test:porta'])(
    'refuses %j',
    (typed) => expect(parseServerAddress(typed).ok).toBe(false),
  )
})

it('counts the idle limit, and a clock turned back, as idleness', () => {
  const minutes = (count) => count * 60_000
  const after = (elapsed) => idleTooLong(minutes(100), minutes(100 + elapsed), 10)
  expect([9.9, 10, -0.5, -30].map(after)).toEqual([false, true, false, true])
})

it('names a person by name, else e-mail, else a word', () => {
  const users = [{ name: 'Ana', email: 'a@b.test' }, { name: null, email: 'a@b.test' }, {}]
  expect(users.map((user) => displayName(sessionUserSchema.parse(user)))).toEqual([
    'Ana',
    'a@b.test',
    'Usuário',
  ])
})

it('makes initials of letters alone', () => {
  const names = [
    'Administração (exemplo)',
    'Maria da Silva',
    'érica 2 "Ávila"',
    'ana.lima@exemplo.test',
    '42',
  ]
  expect(names.map(initialsOf)).toEqual(['A', 'MS', 'ÉÁ', 'AL', ''])
})

describe('the policy file', () => {
  function read(text) {
    writeFileSync(join(folder, 'policy.json'), text)
    return readPolicy(join(folder, 'policy.json'))
  }

  it('is read as Notepad writes it', () => {
    const policy = {
      serverUrl: 'http://lab.test',
      allowInsecureHttp: true,
      idleMinutes: 5,
      dataFolder: folder,
    }
    expect(read(`\uFEFF${JSON.stringify(policy)}`)).toEqual(policy)
  })

  it.each([
    ['little', (bytes) => bytes],
    ['big', (bytes) => bytes.swap16()],
  ])('is read in UTF-16, %s-endian, as PowerShell writes it', (_order, arrange) => {
    const policy = { dataFolder: join(folder, 'Coleção') }
    expect(read(arrange(Buffer.from(`\uFEFF${JSON.stringify(policy)}\r\n`, 'utf16le')))).toEqual(policy)
  })

  it('names no other folder when saved in ANSI', () => {
    const ansi = (name) => Buffer.from(JSON.stringify({ dataFolder: `/dados/${name}` }), 'latin1')
    expect(read(ansi('Colecao'))).toEqual({ dataFolder: '/dados/Colecao' })
    expect(() => read(ansi('Coleção'))).toThrow('como ANSI. Salve-o como UTF-8')
    expect(() => read(Buffer.from('{}', 'utf16le'))).toThrow('Salve-o como UTF-8')
  })

  it('still leads to a database that was made under the misspelt name', () => {
    const dataFolder = join(folder, 'Laborat\uFFFDrio')
    mkdirSync(join(dataFolder, 'data'), { recursive: true })
    writeFileSync(join(dataFolder, 'data', 'bionabio.sqlite'), '')
    const ansi = Buffer.from(JSON.stringify({ dataFolder: join(folder, 'Laboratório') }), 'latin1')
    expect(read(ansi)).toEqual({ dataFolder })
  })

  it.each([
    [String.raw`{"dataFolder": "D:\Dados"}`, 'barra invertida duas vezes'],
    [String.raw`{"dataFolder": "/dados\novo"}`, 'barra invertida duas vezes'],
    ['{"idleMinutes": 5,}', 'não é JSON válido'],
    ['{"idleMinutes": 0}', 'idleMinutes: Informe um número inteiro de 1 a 480'],
    ['{"serverURL": "https://lab.test"}', 'serverURL'],
    ['{"serverUrl": "http://lab.test"}', 'allowInsecureHttp'],
    ['{"dataFolder": "dados"}', 'caminho absoluto'],
  ])('refuses %s and names the cause', (text, cause) => expect(() => read(text)).toThrow(cause))
})

describe('drafts', () => {
  const author = (server, email) => ({ server, user: sessionUserSchema.parse({ email }) })
  const ana = author('one', 'ana@exemplo.test')
  const open = (settings = new Map([['databases', {}]])) =>
    new Drafts(folder, (server) => filingOf(settings, server))

  /** Settings that have met these servers, each with the id of its database. */
  function having(servers) {
    const settings = new Map([['databases', {}]])
    for (const [server, id] of Object.entries(servers)) noteDatabase(settings, server, id)
    return settings
  }

  it('follow the database to another address, another key and this computer', async () => {
    const settings = having({ one: 'a', two: 'a', 'lab:new': 'a', other: 'b' })
    const before = open(settings)
    before.write(ana, 'host', 1)
    await before.flush()
    const read = (server) => open(settings).read({ ...ana, server }, 'host')
    expect(['two', 'lab:new', 'database:a', 'other', 'unknown'].map(read)).toEqual([1, 1, 1, null, null])
  })

  it("in a policy's folder follow their author, and nobody else, to another system account", async () => {
    const [first, settings] = [open(), having({})]
    first.write(ana, 'host', 1)
    await first.flush()
    const second = new Drafts(join(folder, 'outra'), (server) => filingOf(settings, server), folder)
    const bia = author('one', 'bia@exemplo.test')
    expect([ana, bia].map((person) => second.read(person, 'host'))).toEqual([1, null])
    for (const person of [ana, bia]) second.write(person, 'host', 2)
    await second.flush()
    expect([ana, bia].map((person) => open().read(person, 'host'))).toEqual([2, null])
  })

  it.each(['a', null])(
    'that 0.1.0 filed under an address still open, there and elsewhere (id %s)',
    async (id) => {
      const name = createHash('sha256').update('["https://lab.test","ana@exemplo.test"]').digest('hex')
      mkdirSync(join(folder, 'drafts'))
      writeFileSync(join(folder, 'drafts', `${name.slice(0, 32)}.json`), '{"host":1,"sample":2}')
      const settings = having({ 'https://lab.test': id, 'lab:key': 'a' })
      const [there, paired] = ['https://lab.test', 'lab:key'].map((server) => ({ ...ana, server }))

      const drafts = open(settings)
      expect([drafts.read(there, 'host'), drafts.read(paired, 'host')]).toEqual([1, 1])
      drafts.write(paired, 'host', null)
      await drafts.flush()
      expect(['host', 'sample'].map((key) => open(settings).read(there, key))).toEqual([null, 2])
    },
  )

  it('survive a restart, for the same person on the same server only', async () => {
    const before = open()
    before.write(ana, 'host', { sex: 'F' })
    before.write(ana, 'sample', { transport: 'etanol' })
    before.write(ana, 'sample', null)
    await before.flush()

    const after = open()
    expect(after.read(ana, 'host')).toEqual({ sex: 'F' })
    expect(after.read(ana, 'sample')).toBeNull()
    expect(after.read(author('two', 'ana@exemplo.test'), 'host')).toBeNull()
    expect(after.read(author('one', 'bia@exemplo.test'), 'host')).toBeNull()
  })

  it('sets a damaged file aside instead of writing over it', async () => {
    const before = open()
    before.write(ana, 'host', 1)
    await before.flush()
    const [name] = readdirSync(join(folder, 'drafts'))
    writeFileSync(join(folder, 'drafts', name), '{"host": {"sex"')

    expect(open().read(ana, 'host')).toBeNull()
    expect(readdirSync(join(folder, 'drafts'))).toEqual([`${name}.damaged`])
  })
})

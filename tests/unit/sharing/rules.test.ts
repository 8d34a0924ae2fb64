import { expect, test } from 'vitest'
import { pairingCodeOf, parsePairingCode } from '../../../electron/domain/sharing/pairing-code.ts'
import { describeConnected } from '../../../electron/domain/sharing/status.ts'
import { isOlder, OWN_VERSIONS, updateAdvice } from '../../../electron/domain/sharing/versions.ts'
import { desktopEntry } from '../../../electron/main/sharing/desktop-entry.ts'
import { Presence } from '../../../electron/server/people/sharing/presence.ts'

const fingerprint = (bits: bigint) => bits.toString(16).padStart(64, '0')

test('a pairing code changes with each of the first 80 bits of the fingerprint', () => {
  const codes = Array.from({ length: 80 }, (_, bit) => pairingCodeOf(fingerprint(1n << BigInt(255 - bit))))
  expect(new Set([...codes, pairingCodeOf(fingerprint(0n))]).size).toBe(81)
  expect(pairingCodeOf('00443214c74254b635cf'.padEnd(64, 'a'))).toBe('0123-4567-89AB-CDEF')
  expect(pairingCodeOf('84653a56d7c675be77df'.padEnd(64, 'a'))).toBe('GHJK-MNPQ-RSTV-WXYZ')
})

test.each([
  '01ab-4567-89ab-cdef',
  ' 01AB 4567 89AB CDEF\n',
  '01AB456789ABCDEF',
  'OlAB–4567–89ab—CDEF.',
  'oIab-4567-89ab-cdef\u200b',
])('reads %j as the code that was meant', (typed) =>
  expect(parsePairingCode(typed)).toEqual({ ok: true, code: '01AB-4567-89AB-CDEF' }),
)

test.each([
  ['', 'Digite o código'],
  ['01AB-4567-89AB', 'este tem 12'],
  ['01AB-4567-89AB-CDEF-0', 'este tem 17'],
  ['01AB-4567-89AB-CDEU', 'nunca tem "U"'],
])('says what is wrong with %j', (typed, message) =>
  expect(parsePairingCode(typed).message).toContain(message),
)

test('versions work together while each is within what the other accepts, and otherwise the older computer is named', () => {
  const lab = { computer: 'BANCADA-1', version: '1.10.0', oldest_version: '1.9.0' }
  expect(updateAdvice(lab, { version: '1.9.0-beta.1', oldest_version: '1.0.0' })).toBeNull()
  expect(updateAdvice(lab, { version: '2.0.0', oldest_version: '1.10.0' })).toBeNull()
  expect(updateAdvice(lab, { version: '1.8.12', oldest_version: '1.0.0' })).toContain(
    'Atualize o BIONABIO neste computador',
  )
  expect(updateAdvice(lab, { version: '2.0.0', oldest_version: '1.11.0' })).toContain(
    'Atualize o BIONABIO no computador BANCADA-1',
  )
  expect(isOlder(OWN_VERSIONS.version, OWN_VERSIONS.oldest_version)).toBe(false)
})

test('a computer is connected while it calls, with its person until they sign out or another takes over', () => {
  const presence = new Presence()
  const bench = { computer: 'BANCADA-2', address: '192.0.2.2', version: '0.1.0' }
  const said = (seconds) => describeConnected(presence.connected(seconds * 1000))
  presence.note(bench, { id: 1, name: 'Ana' }, 0)
  presence.note(bench, null, 20_000)
  presence.note(bench, null, 40_000)
  presence.note({ ...bench, computer: 'BANCADA-10', address: '192.0.2.10' }, null, 40_000)
  expect(said(45)).toBe('2 computadores estão conectados: BANCADA-2 (Ana); BANCADA-10.')
  presence.note(bench, { id: 2, name: 'Bruno' }, 65_000)
  expect(said(90)).toBe('1 computador está conectado: BANCADA-2 (Bruno).')
  presence.noteSignOut(bench)
  expect(said(90)).toBe('1 computador está conectado: BANCADA-2.')
  expect(said(115)).toBe('Nenhum outro computador está conectado agora.')
})

test('the entry that starts the app with the system keeps any path as one argument', () => {
  expect(desktopEntry(['/opt/João 100%/bio "$x"\\app', '--in-tray'])).toContain(
    String.raw`Exec="/opt/João 100%%/bio \\"\\$x\\"\\\\app" "--in-tray"`,
  )
})

import { expect, test } from 'vitest'
import { attachmentName, diskName, isWhatItsNameSays } from '../../electron/domain/attachments/file-types.ts'

const PROGRAM = 'MZ\x90\0\x03\0'
const opens = (name, content) => isWhatItsNameSays(diskName(name), Buffer.from(content, 'latin1'))

test.each([
  ['Laudo.PDF', '%PDF-1.7'],
  ['foto.jpeg', '\xff\xd8\xff\xe0'],
  ['notas.txt', 'MZ-012: solto'],
  ['gene.fasta', '>gene\nACGT'],
])('%s is opened', (name, content) => expect(opens(name, content)).toBe(true))

test.each([
  ...[
    'exe',
    'bat',
    'cmd',
    'js',
    'vbs',
    'ps1',
    'sh',
    'lnk',
    'desktop',
    'html',
    'svg',
    'csv',
    'docm',
    'constructor',
  ].map((extension) => [`laudo.pdf.${extension}`, '%PDF-1.7']),
  ['laudo.exe.', '%PDF-1.7'],
  ['laudo', '%PDF-1.7'],
  ['foto.jpg', PROGRAM],
  ['gene.fasta', PROGRAM],
  ['gene.fasta', '#!/bin/sh'],
  ['gene.fasta', '# nota\n[Desktop Entry]'],
  ['notas.txt', '\xef\xbb\xbf <html>'],
])('%s that begins with %j is not opened', (name, content) => expect(opens(name, content)).toBe(false))

test('a name on the disk is no path, device or stream, and keeps its extension when shortened', () => {
  expect(['..\\..\\a.pdf', '..', 'CON.txt', 'a.exe:b.pdf', 'contas.txt'].map(diskName)).toEqual([
    'a.pdf',
    '._',
    '_CON.txt',
    'a.exe_b.pdf',
    'contas.txt',
  ])
  expect(diskName(`${'ã'.repeat(300)}.pdf`)).toBe(`${'ã'.repeat(76)}.pdf`)
  expect(attachmentName('a\r\nb\0.txt')).toBe('a__b_.txt')
})

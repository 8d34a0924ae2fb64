import { SheetFileError } from './file-error.ts'

export const COMPOUND_SIGNATURE = 'd0cf11e0'

const HEADER_BYTES = 512
const HEADER_TABLE_SECTORS = 109

function tableSectors(data: Buffer, sectorBytes: number): number[] {
  const count = data.readUInt32LE(44)
  if (count * sectorBytes > data.length) throw new SheetFileError('FILE_TRUNCATED')
  const sectors: number[] = []
  let offset = 76
  let left = HEADER_TABLE_SECTORS
  let next = data.readInt32LE(68)
  while (sectors.length < count) {
    if (left-- === 0) {
      offset = (next + 1) * sectorBytes
      if (next < 0 || offset + sectorBytes > data.length) throw new SheetFileError('FILE_TRUNCATED')
      next = data.readInt32LE(offset + sectorBytes - 4)
      left = sectorBytes / 4 - 2
    }
    sectors.push(data.readInt32LE(offset))
    offset += 4
  }
  return sectors
}

/**
 * Checks the sector table of an `.xls` container. SheetJS trusts it: it reads a cut file as a shorter
 * one, and follows a chain that loops until memory runs out.
 */
export function checkCompoundFile(data: Buffer): void {
  if (data.length < 3 * HEADER_BYTES) throw new SheetFileError('FILE_TRUNCATED')
  const sectorBytes = 2 ** data.readUInt16LE(30)
  if (sectorBytes !== 512 && sectorBytes !== 4096) throw new SheetFileError('FILE_DAMAGED')
  const present = Math.ceil(data.length / sectorBytes) - 1

  const next: number[] = []
  for (const sector of tableSectors(data, sectorBytes)) {
    const start = (sector + 1) * sectorBytes
    if (sector < 0) throw new SheetFileError('FILE_DAMAGED')
    if (start + sectorBytes > data.length) throw new SheetFileError('FILE_TRUNCATED')
    for (let at = start; at < start + sectorBytes; at += 4) next.push(data.readInt32LE(at))
  }
  if (data.readInt32LE(48) >= present || next.some((sector) => sector >= present)) {
    throw new SheetFileError('FILE_TRUNCATED')
  }

  const walkedFrom = new Int32Array(next.length).fill(-1)
  for (let start = 0; start < next.length; start++) {
    let sector = start
    while (walkedFrom[sector] === -1) {
      walkedFrom[sector] = start
      sector = next[sector] ?? -1
    }
    if (walkedFrom[sector] === start) throw new SheetFileError('FILE_DAMAGED')
  }

  if (data.includes(Buffer.from('EncryptedPackage', 'utf16le'))) throw new SheetFileError('FILE_PASSWORD')
}

const BEGIN = 0x0809
const END = 0x000a
const SHEET = 0x0085
const PASSWORD = 0x002f

/**
 * Checks that the records of an `.xls` workbook follow one another to its end, and that each sheet starts where the
 * list says. The format has no checksum, and SheetJS would return the rows before a break as if they were all.
 */
export function checkRecords(stream: Buffer): void {
  const awaited = new Set<number>()
  let depth = 0
  let at = 0
  do {
    if (at + 4 > stream.length) throw new SheetFileError('FILE_DAMAGED')
    const type = stream.readUInt16LE(at)
    const next = at + 4 + stream.readUInt16LE(at + 2)
    if (type === PASSWORD) throw new SheetFileError('FILE_PASSWORD')
    if (next > stream.length || (type === 0 && depth > 0)) throw new SheetFileError('FILE_DAMAGED')
    if (type === SHEET && next >= at + 8) awaited.add(stream.readUInt32LE(at + 4))
    else if (type === END) depth--
    else if (type === BEGIN) {
      depth++
      awaited.delete(at)
    }
    at = next
  } while (depth > 0 || awaited.size > 0)
}

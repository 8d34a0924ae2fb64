import { crc32, deflateSync } from 'node:zlib'
import type { DatabaseLocation } from '../../platform/db/store.ts'
import { withReceived } from '../../platform/files/stored-content.ts'
import { attach } from '../../specimens/attachments/attach.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { liveSamples } from '../../store/visibility/find.ts'

const [WIDTH, HEIGHT] = [480, 320]
const LANE_WIDTH = 80
/** How far down each band of each lane is: a ladder, two positives, a negative, and the two controls. */
const LANES = [[70, 100, 135, 175, 220, 270], [190], [190], [], [190], []]

function pngChunk(type: string, data: Buffer): Buffer {
  const chunk = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)])
  chunk.writeUInt32BE(data.length)
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4)
  return chunk
}

/** A drawn electrophoresis gel, as a grey PNG. */
function drawGel(): Buffer {
  // Each row begins with a byte that says it is not filtered.
  const rows = Buffer.alloc((WIDTH + 1) * HEIGHT)
  for (let y = 0; y < HEIGHT; y++) {
    for (let x = 0; x < WIDTH; x++) {
      const bands = Math.abs((x % LANE_WIDTH) - LANE_WIDTH / 2) < 26 ? LANES[Math.floor(x / LANE_WIDTH)] : []
      const glow = bands?.reduce((sum, band) => sum + Math.exp(-(((y - band) / 5) ** 2)), 0) ?? 0
      rows[y * (WIDTH + 1) + 1 + x] = 28 + Math.round(210 * glow)
    }
  }
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0, 0])
  header.writeUInt32BE(WIDTH, 0)
  header.writeUInt32BE(HEIGHT, 4)
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    pngChunk('IHDR', header),
    pngChunk('IDAT', deflateSync(rows)),
    pngChunk('IEND', Buffer.alloc(0)),
  ])
}

const SEQUENCE = `>exemplo sequencia ficticia, de nenhum organismo\n${`${'ACGTTGCAAGCT'.repeat(5)}\n`.repeat(4)}`

/** Gives the writer's latest positive test a gel, its sample a sequence and its host a note, all fictitious. */
export async function attachExamples(writer: Writer, location: DatabaseLocation): Promise<void> {
  const ids = await liveSamples(writer.db)
    .innerJoin('diagnoses', 'diagnoses.sample_id', 'samples.id')
    .select(['hosts.id as host', 'samples.id as sample', 'diagnoses.id as diagnosis'])
    .where('hosts.owner_id', '=', writer.userId)
    .where('diagnoses.sample_attribute', '=', 'positivo')
    .orderBy('diagnoses.id', 'desc')
    .executeTakeFirstOrThrow()
  const files: [keyof typeof ids, string, Buffer][] = [
    [
      'host',
      'Ficha de campo (fictícia).txt',
      Buffer.from('Ficha de campo fictícia, dos dados de exemplo.\n'),
    ],
    ['sample', 'Sequência (fictícia).fasta', Buffer.from(SEQUENCE)],
    ['diagnosis', 'Gel (desenho fictício).png', drawGel()],
  ]
  for (const [entity, name, content] of files)
    await withReceived(location, [content], (received) =>
      attach(writer, location, { entity, id: ids[entity] }, name, received),
    )
}

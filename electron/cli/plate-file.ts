import { counted } from '../domain/counts.ts'
import type { WellResult } from '../domain/runs/instrument.ts'
import { readPlate } from '../sheets/plate/read-plate.ts'
import { readBytes } from '../sheets/read/open.ts'

function cellsOf({ well, target, dye, sample, cq, omitted, doubted }: WellResult): string[] {
  const value = cq?.toFixed(2).replace('.', ',') ?? 'sem amplificação'
  const remark = omitted ? ' (omitido)' : doubted ? ' (o equipamento duvida)' : ''
  return [well, target ?? dye ?? '', sample ?? '', value + remark]
}

function asTable(results: readonly WellResult[]): string {
  const rows = [['Poço', 'Alvo', 'Amostra', 'Ct'], ...results.map(cellsOf)]
  const widths = [0, 1, 2].map((column) => Math.max(...rows.map((cells) => cells[column]?.length ?? 0)))
  const wells = new Set(results.map(({ well }) => well)).size
  return [
    ...rows.map((cells) => cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ')),
    `${counted(results.length, 'resultado')} em ${counted(wells, 'poço')}.`,
  ].join('\n')
}

/** The JSON has no mark for an omitted well, which would pass for a result, so it is left out. */
export async function showPlate(file: string, json: boolean): Promise<string> {
  const reading = await readPlate({ name: file, bytes: await readBytes(file) })
  if (!reading.ok)
    throw new Error(
      `${reading.message} Faça isso na corrida, no programa, ou chame-as de Poço, Alvo e Ct. A tabela tem: ${reading.columns.join(', ')}.`,
    )
  if (!json) return asTable(reading.results)
  const results = reading.results
    .filter(({ omitted }) => !omitted)
    .map(({ well, target, dye, sample, cq }) => ({ well, target: target ?? dye, sample, cq }))
  return JSON.stringify({ results }, null, 2)
}

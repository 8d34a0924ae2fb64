/* For a partner with no app: the template's sheet of tests, with a row for each tube, so that it imports as any other. */
import { ENTITIES } from '../../domain/catalogue/entities.ts'
import type { Vocabularies } from '../../domain/catalogue/vocabularies.ts'
import { columnLetter } from '../../domain/imports/cell-place.ts'
import { describeSent } from '../../domain/shipments/rules.ts'
import type { ShipmentDetail } from '../../domain/shipments/schemas.ts'
import { RESULTS_HEADING } from '../mapping/results-heading.ts'
import { templateColumns } from './template-info.ts'
import { dropDown, LAST_ROW_WITH_LISTS, LISTS } from './template.ts'
import { addEntitySheet, HEADER_COLOUR, newWorkbook } from './worksheet.ts'
import { escapeOffice } from './xml.ts'

const COLUMNS = [
  ...['tube_id', 'patogeno_scientific_name', 'sample_attribute', 'diagnostic_technique', 'event_date', 'ct'],
  ...['gene', 'agent_found', 'inconclusive_reason', 'notes', 'institution_name_input', 'material_sample_id'],
]

const INSTRUCTIONS = [
  `Na aba ${ENTITIES.diagnosis.sheet}, preencha o patógeno e o resultado de cada tubo testado. As outras colunas são opcionais.`,
  'Para mais um teste do mesmo tubo, copie a linha inteira. Deixe como está a linha de um tubo que não foi testado.',
  'Não altere esta aba, os cabeçalhos, o código da etiqueta nem o ID da amostra. Escreva as datas como dd/mm/aaaa.',
  'Devolva este arquivo a quem enviou os tubos. Para corrigir um resultado, altere a linha e devolva-o de novo.',
]

interface Source {
  shipment: ShipmentDetail
  /** By the sample's id. */
  sampleCodes: ReadonlyMap<number, string>
  lab: string
}

const asText = (cells: readonly (string | null | undefined)[]) =>
  cells.map((cell) => (cell ? escapeOffice(cell) : null))

export async function writeResultsWorkbook(
  { shipment, sampleCodes, lab }: Source,
  vocabularies: Vocabularies,
) {
  const workbook = await newWorkbook()
  const font = { name: 'Calibri', size: 11, bold: true, color: { argb: HEADER_COLOUR } }
  const guide = workbook.addWorksheet('Instruções', { views: [{ showGridLines: false }] })
  guide.columns = [42, 16, 28, 24, 26, 26].map((width) => ({ width }))
  guide.addRow(asText([RESULTS_HEADING.code + shipment.code])).font = { ...font, size: 16 }
  guide.addRow(asText([RESULTS_HEADING.lab + lab])).font = font
  guide.addRows([[], ...INSTRUCTIONS.map((line, index) => [`${index + 1}. ${line}`]), []])
  guide.addRow(['Tubo', 'Outro código', 'Espécie', 'Material', 'Procedência', 'Enviado']).font = font
  for (const item of shipment.items)
    guide.addRow(
      asText([
        item.code,
        item.lab_code,
        item.scientific_name,
        item.material,
        item.provenance,
        describeSent(item),
      ]),
    )

  const all = templateColumns('diagnosis', vocabularies)
  const columns = COLUMNS.flatMap((name) => all.filter((column) => column.name === name))
  const sheet = addEntitySheet(workbook, 'diagnosis', columns, shipment.items.length)
  sheet.getColumn(1).width = 42
  for (const { code, record_id } of shipment.items) {
    const given: Record<string, string | undefined> = {
      tube_id: code,
      material_sample_id: sampleCodes.get(record_id),
      institution_name_input: lab,
    }
    sheet.addRow(asText(columns.map(({ name }) => given[name])))
  }

  const lists = workbook.addWorksheet(LISTS, { state: 'hidden' })
  for (const [index, { options }] of columns.entries()) {
    if (!options) continue
    const letter = columnLetter(index)
    lists.getColumn(index + 1).values = options
    sheet.dataValidations.add(
      `${letter}2:${letter}${LAST_ROW_WITH_LISTS}`,
      dropDown(`${LISTS}!$${letter}$1:$${letter}$${options.length}`, 'Escolha uma das opções da lista.'),
    )
  }
  return Buffer.from(await workbook.xlsx.writeBuffer())
}

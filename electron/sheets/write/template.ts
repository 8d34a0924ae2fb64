import type { DataValidation, Worksheet } from 'exceljs'
import { ENTITIES, TEMPLATE_ENTITIES } from '../../domain/catalogue/entities.ts'
import { extraHeader } from '../../domain/catalogue/extra-columns.ts'
import type { Vocabularies } from '../../domain/catalogue/vocabularies.ts'
import { municipalitiesOf } from '../../domain/places/municipalities.ts'
import { STATES } from '../../domain/places/states.ts'
import { columnLetter } from '../../domain/imports/cell-place.ts'
import { templateColumns } from './template-info.ts'
import { addEntitySheet, HEADER_COLOUR, newWorkbook } from './worksheet.ts'

declare module 'exceljs' {
  interface Worksheet {
    /** Takes a whole range, where `Cell.dataValidation` would create each of its cells. */
    dataValidations: { add(range: string, validation: DataValidation): void }
  }
}

export const LISTS = 'Listas'
export const LAST_ROW_WITH_LISTS = 50_000

const INSTRUCTIONS = [
  'Preencha só as abas de que precisar, uma linha por item, a partir da linha 2. Não altere os cabeçalhos.',
  'As colunas com * são obrigatórias. Deixe em branco o que você não souber.',
  'Uma amostra cita o seu animal na coluna Hospedeiro. Alíquotas e diagnósticos citam a amostra em ID da amostra.',
  'Uma linha que repete um registro seu atualiza esse registro. Uma célula em branco não apaga o que está gravado.',
  `Para guardar um dado que não tem coluna, crie uma com um cabeçalho como "${extraHeader('cor da pelagem')}".`,
  'A aba Laboratórios só pode ser importada por administradores.',
  'O arquivo pode ter até 50 MB. Antes de gravar, o BIONABIO mostra o que entendeu e aponta cada célula com problema.',
]

function fillInstructions(sheet: Worksheet, vocabularies: Vocabularies): void {
  const font = { name: 'Calibri', size: 11, bold: true, color: { argb: HEADER_COLOUR } }
  sheet.columns = [16, 36, 100].map((width) => ({ width }))
  sheet.addRow(['Template de importação do BIONABIO']).font = { ...font, size: 16 }
  sheet.addRows([[], ...INSTRUCTIONS.map((line, index) => [`${index + 1}. ${line}`]), []])
  sheet.addRow(['Aba', 'Coluna', 'Como preencher']).font = font
  for (const entity of TEMPLATE_ENTITIES) {
    for (const { header, hint } of templateColumns(entity, vocabularies))
      sheet.addRow([ENTITIES[entity].sheet, header, hint]).alignment = { vertical: 'top', wrapText: true }
  }
}

export function dropDown(formula: string, error: string): DataValidation {
  // A warning, since the import also understands codes and other spellings.
  const alert = { showErrorMessage: true, errorStyle: 'warning', errorTitle: 'Valor fora da lista', error }
  return { type: 'list', allowBlank: true, formulae: [formula], ...alert }
}

/** Columns A and B of the lists hold each municipality beside its UF, so a row offers those of its own UF. */
function municipalitiesFormula(ufCell: string): string {
  const ufs = `${LISTS}!$A:$A`
  return `OFFSET(${LISTS}!$B$1,IFERROR(MATCH(${ufCell},${ufs},0),1)-1,0,MAX(1,COUNTIF(${ufs},${ufCell})),1)`
}

/** The empty workbook to fill in and import: instructions, the seven sheets, and the hidden lists behind their menus. */
export async function writeTemplate(vocabularies: Vocabularies): Promise<Buffer> {
  const workbook = await newWorkbook()
  fillInstructions(workbook.addWorksheet('Instruções', { views: [{ showGridLines: false }] }), vocabularies)

  const places = STATES.flatMap(({ uf }) => municipalitiesOf(uf).map(({ name }) => ({ uf, name })))
  const lists = [
    ['UF', ...places.map(({ uf }) => uf)],
    ['(escolha a UF antes)', ...places.map(({ name }) => name)],
  ]
  const ranges = new Map<string, string>()
  function rangeOf(title: string, options: string[]): string {
    const key = options.join('\n')
    const letter = columnLetter(lists.length)
    const range = ranges.get(key) ?? `${LISTS}!$${letter}$2:$${letter}$${options.length + 1}`
    if (!ranges.has(key)) lists.push([title, ...options])
    ranges.set(key, range)
    return range
  }

  for (const entity of TEMPLATE_ENTITIES) {
    const columns = templateColumns(entity, vocabularies)
    const sheet = addEntitySheet(workbook, entity, columns, 0)
    for (const [index, { field, options }] of columns.entries()) {
      const cells = `${columnLetter(index)}2:${columnLetter(index)}${LAST_ROW_WITH_LISTS}`
      if (options) {
        sheet.dataValidations.add(
          cells,
          dropDown(rangeOf(field.label, options), 'Escolha uma das opções da lista.'),
        )
      } else if (field.type === 'municipality') {
        const ufCell = `$${columnLetter(columns.findIndex(({ name }) => name === field.ufField))}2`
        sheet.dataValidations.add(
          cells,
          dropDown(municipalitiesFormula(ufCell), 'Este município não consta na UF da linha.'),
        )
      }
    }
  }

  const hidden = workbook.addWorksheet(LISTS, { state: 'hidden' })
  for (const [index, list] of lists.entries()) hidden.getColumn(index + 1).values = list
  return Buffer.from(await workbook.xlsx.writeBuffer())
}

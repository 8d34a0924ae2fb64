import {
  rolesOf,
  type ChecklistColumns,
  type ChecklistKind,
  type ColumnRole,
} from '../../domain/checklists/schemas.ts'
import { squash } from '../../domain/text.ts'
import { cellText, type Row, type Sheet } from '../read/workbook.ts'

const HEADER_SEARCH_ROWS = 40
const SAMPLE_ROWS = 300

/** By role, squashed headers from the best to the least good. */
const HEADERS: Record<ColumnRole, RegExp[]> = {
  name: [
    /^(?:nomedotaxonsemautoria|binomio|binomial|canonicalname)$/,
    /^(?:nomecientifico|scientificname|nomedotaxon|binomioautor|oldname|nomeantigo|nomeanterior)/,
    /^(?:especies?|species|speciesname|nomedaespecie|taxon|patogeno|pathogen|agente)$/,
    /^(?:nome|name)$/,
  ],
  genus: [/^(?:genero|genus)$/],
  epithet: [/^(?:epiteto|epitetoespecifico|specificepithet|especies?|species)$/],
  vernacular_name: [
    /^nomes?(?:comum|comuns|popular|vulgar|vernacul|emportugues)/,
    /^(?:vernacularnames?|commonnames?|doenca)$/,
  ],
  classe: [/^(?:classe|class)$/],
  order: [/^(?:ordem|order)$/],
  family: [/^(?:familia|family)$/],
  subfamily: [/^(?:subfamilia|subfamily)$/],
  subgenus: [/^(?:subgenero|subgenus)$/],
  parent_name: [/^(?:pertencea|gruposuperior|taxonsuperior|parent|parentname)$/],
  type: [/^(?:categoria|categoriadopatogeno|tipo|type)$/],
  rank: [/^(?:taxonrank|rank|nivel|niveltaxonomico|categoria|categoriataxonomica)$/],
  accepted_name: [
    /^(?:validname|acceptedname|acceptednameusage|nomevalido|nomeaceito|nomeatual|nomenovo|newname.*)$/,
  ],
  status: [/^(?:taxonomicstatus|statustaxonomico|situacaotaxonomica)$/],
  former_names: [/^(?:sinonimos?|sinonimia|synonyms?|nomesantigos|nomesanteriores|formernames)$/],
}

/** An author's column can start like a name's: "scientificNameAuthorship". */
const NEVER_A_NAME = /(?:authorship|nameid)$/
const ANY_HEADER = Object.values(HEADERS).flat()

export const SPECIES_RANK = /^(?:especie|species|sp)$/

export interface Table {
  /** Undefined when the sheet is a bare list, with names from its first row on. */
  header: Row | undefined
  body: Row[]
}

function headersOf(row: Row | undefined): string[] {
  return Array.from(row?.cells ?? [], (cell) => squash(cellText(cell)))
}

/** Takes as header the row near the top with the most known headers, and drops its repeats further down. */
export function findTable({ rows }: Sheet): Table {
  const scores = rows
    .slice(0, HEADER_SEARCH_ROWS)
    .map((row) => new Set(headersOf(row).filter((text) => ANY_HEADER.some((known) => known.test(text)))).size)
  const best = Math.max(0, ...scores)
  const header = best > 0 ? rows[scores.indexOf(best)] : undefined
  if (!header) return { header, body: rows }
  const isRepeat = ({ cells }: Row) => header.cells.every((cell, index) => cell === cells[index])
  return { header, body: rows.filter((row) => row.number > header.number && !isRepeat(row)) }
}

/** The share of a column's first filled cells that pass `test`; undefined for an empty column. */
function share(body: Row[], column: number, test: (text: string) => boolean): number | undefined {
  const texts = body
    .slice(0, SAMPLE_ROWS)
    .map(({ cells }) => cellText(cells[column]))
    .filter(Boolean)
  return texts.length === 0 ? undefined : texts.filter(test).length / texts.length
}

export function guessKind({ header, body }: Table): ChecklistKind {
  const headers = headersOf(header)
  if (headers.some((text) => /patogen|pathogen|^realm$|^doenca$/.test(text))) return 'pathogens'
  return isOfViruses(body) ? 'pathogens' : 'taxa'
}

export function isOfViruses(body: Row[]): boolean {
  const rows = body.slice(0, SAMPLE_ROWS)
  const viral = rows.filter(({ cells }) =>
    cells.some((cell) => /v[ií]r(?:us|idae|oid)/i.test(cellText(cell))),
  )
  return viral.length > rows.length * 0.9
}

export function guessColumns({ header, body }: Table, kind: ChecklistKind): ChecklistColumns {
  const headers = headersOf(header)
  // "Espécie" heads whole names in some lists and epithets in others; "Categoria" heads ranks or threat levels.
  const holdsEpithets = (column: number) => (share(body, column, (text) => !/\s/.test(text)) ?? 0) > 0.8
  const fits: Partial<Record<ColumnRole, (column: number) => boolean>> = {
    name: (column) =>
      !NEVER_A_NAME.test(headers[column] ?? '') && (kind === 'pathogens' || !holdsEpithets(column)),
    epithet: holdsEpithets,
    rank: (column) => !!share(body, column, (text) => SPECIES_RANK.test(squash(text))),
  }
  const columns: ChecklistColumns = {}
  for (const role of rolesOf(kind)) {
    for (const known of HEADERS[role]) {
      const column = headers.findIndex((text, index) => known.test(text) && (fits[role]?.(index) ?? true))
      if (column >= 0) columns[role] ??= column
    }
  }
  if (columns.name !== undefined && kind === 'pathogens') return columns
  if (columns.name !== undefined) return { ...columns, genus: undefined, epithet: undefined }
  if (columns.genus !== undefined && columns.epithet !== undefined) return columns
  // With "Nome válido" beside "Sinônimos", the valid name is the row's own.
  if (columns.accepted_name !== undefined)
    return { ...columns, name: columns.accepted_name, accepted_name: undefined }

  const latin = /^[A-Z][a-z]+ [a-z]+(?:a|ae|i|is|us|um|ns|er|or|x)\b/
  const width = Math.max(0, ...body.slice(0, SAMPLE_ROWS).map(({ cells }) => cells.length))
  const name = Array.from({ length: width }).findIndex(
    (_, column) =>
      !Object.values(columns).includes(column) &&
      (share(body, column, (text) => latin.test(text)) ?? 0) > 0.5,
  )
  return name < 0 ? columns : { ...columns, name }
}

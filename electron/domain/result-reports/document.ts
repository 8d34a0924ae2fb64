import { joined } from '../animals/describe.ts'
import { termLabel, type Vocabularies } from '../catalogue/vocabularies.ts'
import {
  type Cell,
  cell,
  italic,
  type PrintedDocument,
  type Section,
  unbroken,
} from '../documents/document.ts'
import { formatDate } from '../parse/date.ts'
import { describeResult, type ReportedResult } from './results.ts'

interface Issue {
  number: string
  edition: number
  day: string
  letterhead: { name: string; details: string }
  requester: string
  released_by: string
  registration: string
  remarks: string | null
  replaces: { number: string; reason: string } | null
}

function distinct(rows: Cell[][]): Cell[][] {
  return [...new Map(rows.map((row) => [JSON.stringify(row), row])).values()]
}

function animalRow({ facts, ...line }: ReportedResult, { sex, life_stage }: Vocabularies): Cell[] {
  return [
    cell(line.animal, line.animal !== facts.catalog_number && facts.catalog_number),
    cell(italic(facts.scientific_name)),
    cell(
      joined(line.sex && termLabel(sex, line.sex), line.life_stage && termLabel(life_stage, line.life_stage)),
    ),
    cell(line.place),
    cell(line.captured && formatDate(line.captured)),
  ]
}

function methodRow({ facts, assay, laboratory }: ReportedResult, { technique }: Vocabularies): Cell[] {
  return [
    cell(italic(facts.pathogen), facts.gene && `gene ${facts.gene}`),
    cell(facts.technique ? termLabel(technique, facts.technique) : 'Não informada', assay),
    cell(laboratory),
  ]
}

function resultRow(line: ReportedResult, vocabularies: Vocabularies): Cell[] {
  const { animal, code, material, pathogen, method, result, evidence } = describeResult(line, vocabularies)
  return [
    cell(unbroken(animal, 14)),
    cell(unbroken(code, 42), material),
    cell(italic(pathogen), method),
    cell({ text: result, style: 'bold' }, evidence),
  ]
}

export function resultsTable(lines: readonly ReportedResult[], vocabularies: Vocabularies) {
  return {
    head: ['Animal', 'Amostra', 'Exame', 'Resultado'],
    rows: lines.map((line) => resultRow(line, vocabularies)),
  }
}

function resultSections(lines: readonly ReportedResult[], vocabularies: Vocabularies): Section[] {
  const rows = (rowOf: typeof resultRow) => lines.map((line) => rowOf(line, vocabularies))
  const animals = distinct(rows(animalRow))
  const pooled = (result: string | null) =>
    lines.some(({ facts }) => facts.pool_code && facts.result === result)
  return [
    {
      heading: animals.length === 1 ? 'Animal' : 'Animais',
      table: { head: ['Identificação', 'Espécie', 'Sexo e idade', 'Local', 'Captura'], rows: animals },
    },
    {
      heading: 'Métodos',
      table: { head: ['Alvo', 'Técnica', 'Laboratório'], rows: distinct(rows(methodRow)) },
    },
    {
      heading: 'Amostras e resultados',
      table: resultsTable(lines, vocabularies),
      paragraphs: [
        pooled('negativo') &&
          'Negativo, em pool: a amostra foi misturada a outras, e a mistura deu negativo. O resultado é da mistura.',
        pooled(null) &&
          'Sem resultado individual: a mistura de amostras de vários animais deu positivo, e ainda não se sabe de quais.',
        'Os resultados referem-se apenas às amostras examinadas.',
      ].flatMap((note) => note || []),
    },
  ]
}

/** A new version with no results cancels the report that it replaces. */
export function reportDocument(
  issue: Issue,
  lines: readonly ReportedResult[],
  vocabularies: Vocabularies,
): PrintedDocument {
  const { replaces, remarks } = issue
  const facts: [string, string][] = [
    ['Solicitante', issue.requester],
    ['Emissão', formatDate(issue.day)],
  ]
  if (replaces)
    facts.push(
      [`Versão ${issue.edition}`, `${lines.length > 0 ? 'substitui' : 'cancela'} o laudo ${replaces.number}`],
      ['Motivo', replaces.reason],
    )
  return {
    letterhead: { ...issue.letterhead, logo: null },
    title: `Laudo ${issue.number}`,
    sections: [
      { facts },
      ...(lines.length > 0 ? resultSections(lines, vocabularies) : []),
      ...(remarks ? [{ heading: 'Observações', paragraphs: [remarks] }] : []),
    ],
    signature: [`Liberado por ${issue.released_by}`, issue.registration],
  }
}

import { buffer } from 'node:stream/consumers'
import { ZipFile } from 'yazl'

export const MAIN_NAMESPACE = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main'
const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships'
const PROLOG = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\r\n'
const CONTENT_TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml'

export function escapeXml(text: string): string {
  return text
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replaceAll('"', '&quot;')
}

export interface RawWorkbook {
  /** `xml` is what goes inside `<worksheet>`. */
  sheets: { name: string; xml: string; hidden?: boolean }[]
  /** What goes inside each `<si>`. */
  strings?: string[]
  /** Format codes or built-in numbers. The first has style index 1. */
  formats?: (string | number)[]
  date1904?: string
}

function relationships(targets: string[][]): string {
  const items = targets.map(
    ([type, target], index) =>
      `<Relationship Id="rId${index + 1}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
  )
  return `${PROLOG}<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${items.join('')}</Relationships>`
}

function styles(formats: (string | number)[]): string {
  const ids = formats.map((format, index) => (typeof format === 'number' ? format : 164 + index))
  const custom = formats.flatMap((format, index) =>
    typeof format === 'string'
      ? [`<numFmt numFmtId="${ids[index]}" formatCode="${escapeXml(format)}"/>`]
      : [],
  )
  const cells = [0, ...ids].map(
    (id) => `<xf numFmtId="${id}" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>`,
  )
  return (
    `${PROLOG}<styleSheet xmlns="${MAIN_NAMESPACE}">${custom.length > 0 ? `<numFmts count="${custom.length}">${custom.join('')}</numFmts>` : ''}` +
    '<fonts count="1"><font><sz val="11"/></font></fonts><fills count="1"><fill><patternFill patternType="none"/></fill></fills>' +
    '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>' +
    '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>' +
    `<cellXfs count="${cells.length}">${cells.join('')}</cellXfs></styleSheet>`
  )
}

/** The parts of a workbook by path, written as given, so that a test decides every byte that a reader sees. */
export function xlsxParts({
  sheets,
  strings = [],
  formats = [],
  date1904,
}: RawWorkbook): Record<string, string> {
  const paths = sheets.map((_, index) => `worksheets/sheet${index + 1}.xml`)
  const related = [
    ...paths.map((path) => ['worksheet', path]),
    ['styles', 'styles.xml'],
    ['sharedStrings', 'sharedStrings.xml'],
  ]
  const overrides = [['sheet.main', 'workbook.xml'], ...related].map(
    ([type, path]) => `<Override PartName="/xl/${path}" ContentType="${CONTENT_TYPE}.${type}+xml"/>`,
  )
  const list = sheets.map(
    ({ name, hidden }, index) =>
      `<sheet name="${escapeXml(name)}" sheetId="${index + 1}"${hidden ? ' state="hidden"' : ''} r:id="rId${index + 1}"/>`,
  )
  return {
    '[Content_Types].xml':
      `${PROLOG}<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">` +
      '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>' +
      `<Default Extension="xml" ContentType="application/xml"/>${overrides.join('')}</Types>`,
    '_rels/.rels': relationships([['officeDocument', 'xl/workbook.xml']]),
    'xl/workbook.xml':
      `${PROLOG}<workbook xmlns="${MAIN_NAMESPACE}" xmlns:r="${RELATIONS}">` +
      `<workbookPr${date1904 ? ` date1904="${date1904}"` : ''}/><sheets>${list.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships(related),
    'xl/styles.xml': styles(formats),
    'xl/sharedStrings.xml': `${PROLOG}<sst xmlns="${MAIN_NAMESPACE}">${strings.map((item) => `<si>${item}</si>`).join('')}</sst>`,
    ...Object.fromEntries(
      sheets.map(({ xml }, index) => [
        `xl/${paths[index]}`,
        `${PROLOG}<worksheet xmlns="${MAIN_NAMESPACE}">${xml}</worksheet>`,
      ]),
    ),
  }
}

export function zipOf(parts: Record<string, string | Buffer>): Promise<Buffer> {
  const zip = new ZipFile()
  for (const [name, content] of Object.entries(parts))
    zip.addBuffer(Buffer.from(content), name, { mtime: new Date(2020, 0, 1) })
  zip.end()
  return buffer(zip.outputStream)
}

export function rawXlsx(workbook: RawWorkbook): Promise<Buffer> {
  return zipOf(xlsxParts(workbook))
}

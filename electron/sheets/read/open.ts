import { readFile, stat } from 'node:fs/promises'
import { basename, parse } from 'node:path'
import { MAX_FILE_BYTES } from '../../domain/imports/file-choice.ts'
import { checkCompoundFile, COMPOUND_SIGNATURE } from './compound-file.ts'
import { readDelimited } from './delimited.ts'
import { decodeFile } from './encoding.ts'
import { MAX_HELD_BYTES, MAX_TEXT_BYTES, SheetFileError } from './file-error.ts'
import { decodeHtmlLetters, markStruck } from './html.ts'
import { scanOds } from './ods.ts'
import { Budget } from './sheet-builder.ts'
import { readWithSheetJs } from './sheetjs.ts'
import { Survey, surveyMarkup } from './survey.ts'
import type { Contents, Sheet, Workbook } from './workbook.ts'
import { surveyXlsb, XLSB_BOOK } from './xlsb-survey.ts'
import { scanXlsx, type ReadProgress } from './xlsx.ts'
import { UnrecognisedXml } from './xml.ts'
import { openZip, readEntry, type Zip } from './zip.ts'

/** SheetJS makes an object for each column of a range, however long. */
const ENDLESS_COLUMNS = /col [^<>]{0,200}max=["']\d{6}/
/** LibreOffice puts a cell's comment inside the cell. */
const HTML_COMMENT = /<comment>[^<]*<\/comment>/g
const DELIMITED_NAME = /\.(?:csv|tsv|tab|txt)$/i

/** A path, or the bytes of an upload with the name that it came under. */
export type WorkbookSource = string | { name: string; data: Uint8Array }

export interface OpenOptions {
  onProgress?: ReadProgress
  signal?: AbortSignal
  /** For a caller that can tell a text's delimiter better than the widths of its lines do. */
  delimiterIn?: (text: string) => string | undefined
}

export async function readBytes(path: string): Promise<Buffer> {
  try {
    const file = await stat(path)
    if (!file.isFile()) throw new SheetFileError('FILE_IS_FOLDER')
    if (file.size > MAX_FILE_BYTES) throw new SheetFileError('FILE_TOO_LARGE')
    return await readFile(path)
  } catch (cause) {
    if (cause instanceof SheetFileError) throw cause
    const missing = cause instanceof Error && 'code' in cause && cause.code === 'ENOENT'
    throw new SheetFileError(missing ? 'FILE_NOT_FOUND' : 'FILE_UNREADABLE', { cause })
  }
}

async function readCsvZip(zip: Zip, onProgress: ReadProgress): Promise<Contents> {
  const files = [...zip.values()].filter(({ name }) => /\.[ct]sv$/i.test(name) && !/(?:^|\/)\._/.test(name))
  if (files.length === 0) throw new SheetFileError('NOT_A_WORKBOOK')
  if (files.reduce((sum, { size }) => sum + size, 0) > MAX_TEXT_BYTES)
    throw new SheetFileError('TOO_MUCH_TEXT')
  const budget = new Budget()
  const sheets: Sheet[] = []
  for (const file of files) {
    const { name } = parse(file.name)
    const taken = sheets.some((sheet) => sheet.name === name)
    sheets.push(readDelimited(decodeFile(await readEntry(file)), taken ? file.name : name, budget, true))
    onProgress(sheets.length / files.length, budget.rows)
  }
  return { format: 'csv-zip', reader: 'text', date1904: false, sheets }
}

/** For an archive that only SheetJS reads. It checks no checksum, and it would read damage as data. */
async function readUnscanned(zip: Zip, data: Buffer): Promise<Contents> {
  const survey = new Survey()
  const isBinary = zip.has(XLSB_BOOK)
  const strikes = isBinary ? await surveyXlsb(zip, survey).catch(damaged) : []
  let inflated = 0
  for (const entry of zip.values()) {
    let rest = ''
    for await (const chunk of entry.chunks()) {
      if ((inflated += chunk.length) > MAX_HELD_BYTES) throw new SheetFileError('TOO_COMPLEX')
      if (isBinary) continue
      const text = rest + chunk.toString('latin1').replaceAll('\0', '')
      if (ENDLESS_COLUMNS.test(text)) throw new SheetFileError('FILE_DAMAGED')
      // Nothing that is counted spans a closing tag.
      const end = text.includes('</') ? text.lastIndexOf('</') + 2 : text.length
      surveyMarkup(survey, text.slice(0, end))
      rest = text.slice(end)
    }
  }
  survey.finish()
  return readWithSheetJs(data, isBinary ? 'xlsb' : 'xlsx', { strikes, inflated })
}

function damaged(cause: unknown): never {
  throw cause instanceof RangeError || cause instanceof UnrecognisedXml
    ? new SheetFileError('FILE_DAMAGED', { cause })
    : cause
}

async function readZip(data: Buffer, onProgress: ReadProgress): Promise<Contents> {
  const zip = await openZip(data)
  if (zip.has('word/document.xml') || zip.has('ppt/presentation.xml'))
    throw new SheetFileError('NOT_A_WORKBOOK')
  if (zip.has('content.xml') || zip.has('encrypted-package')) return scanOds(zip, onProgress).catch(damaged)
  if (!zip.has('[content_types].xml') && !zip.has('xl/workbook.xml')) return readCsvZip(zip, onProgress)
  try {
    return await scanXlsx(zip, onProgress)
  } catch (error) {
    if (!(error instanceof UnrecognisedXml)) throw error
  }
  return readUnscanned(zip, data)
}

function assertWithinLimits(markup: string): void {
  const survey = new Survey()
  surveyMarkup(survey, markup)
  survey.finish()
}

async function readText(
  data: Buffer,
  name: string,
  delimiterIn: OpenOptions['delimiterIn'],
): Promise<Contents> {
  const text = decodeFile(data)
  const head = text.slice(0, 2048).trimStart()
  if (/^(?:%PDF|\{\\rtf|\{\s*"|\[\s*[{[])/.test(head)) throw new SheetFileError('NOT_A_WORKBOOK')
  if (/^<[?!a-z]/i.test(head)) {
    assertWithinLimits(text)
    if (/<(?:\w+:)?Workbook\b/.test(head)) return readWithSheetJs(data, 'xml')
    const start = text.search(/<table\b/i)
    if (start < 0) throw new SheetFileError('NOT_A_WORKBOOK')
    if (!/<\/table>/i.test(text)) throw new SheetFileError('FILE_TRUNCATED')
    return readWithSheetJs(markStruck(decodeHtmlLetters(text.slice(start).replace(HTML_COMMENT, ''))), 'html')
  }

  const sheet = readDelimited(text, parse(name).name, new Budget(), false, delimiterIn?.(text))
  const isTable = sheet.rows.length > 1 && sheet.rows.some(({ cells }) => cells.length > 1)
  if (!isTable && head !== '' && !DELIMITED_NAME.test(name)) throw new SheetFileError('NOT_A_WORKBOOK')
  return { format: 'delimited', reader: 'text', date1904: false, sheets: [sheet] }
}

function readByContent(data: Buffer, name: string, options: OpenOptions): Promise<Contents> {
  const onProgress: ReadProgress = (fraction, rows) => {
    options.signal?.throwIfAborted()
    options.onProgress?.(fraction, rows)
  }
  const signature = data.toString('hex', 0, 4)
  if (signature === '504b0304' || signature === '504b0506') return readZip(data, onProgress)
  if (signature === COMPOUND_SIGNATURE) {
    checkCompoundFile(data)
    return readWithSheetJs(data, 'xls')
  }
  if (name.startsWith('~$') && data.length < 1024) throw new SheetFileError('FILE_LOCK')
  // Excel 2 to 4, and programs that still imitate them, write their records with no container.
  if (/^09(?:00|02|04|08)(?:04|06|08|10)00$/.test(signature)) return readWithSheetJs(data, 'xls')
  return readText(data, name, options.delimiterIn)
}

/**
 * Reads every sheet of a file, by its content and whatever its extension.
 * Rejects with a `SheetFileError`, whose message is for the person, when the file cannot be read.
 */
export async function openWorkbook(source: WorkbookSource, options: OpenOptions = {}): Promise<Workbook> {
  const name = basename(typeof source === 'string' ? source : source.name)
  const data =
    typeof source === 'string'
      ? await readBytes(source)
      : Buffer.from(source.data.buffer, source.data.byteOffset, source.data.byteLength)
  if (data.length > MAX_FILE_BYTES) throw new SheetFileError('FILE_TOO_LARGE')

  const workbook = await readByContent(data, name, options)
  if (workbook.sheets.every(({ rows }) => rows.length === 0)) throw new SheetFileError('FILE_EMPTY')
  return { ...workbook, name: parse(name).name }
}

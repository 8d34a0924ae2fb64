import { readFile } from 'node:fs/promises'
import { basename, parse } from 'node:path'
import { ON_TERMINAL } from './launcher.ts'
import type { Api } from '../client/api.ts'
import { fetchCheckLists } from '../client/import-lists.ts'
import { StagedImport } from '../client/staged-import.ts'
import { importByUpload } from '../client/uploaded-import.ts'
import { columnLetter } from '../domain/imports/cell-place.ts'
import { EXCEL_EXTENSIONS, hasExtension } from '../domain/imports/file-choice.ts'
import { IMPORTS_CAPABILITY, UNDECIDED } from '../domain/imports/jobs.ts'
import { isQuestion, type RowReport } from '../domain/imports/outcomes.ts'
import type { Watch } from '../domain/imports/progress.ts'
import { isClean, resultTitle, resultTotals, type ImportResult } from '../domain/imports/result.ts'
import type { CheckReport } from '../domain/imports/review.ts'
import type { AskSheet } from '../domain/imports/sheet-calls.ts'
import { counted } from '../domain/counts.ts'
import { progressDetail } from '../domain/imports/wording.ts'
import { createSheetSession } from '../sheets/session/sheet-session.ts'
import type { ImportFlags } from './import.ts'
import { onInterruption } from './interruption.ts'
import { signInTo } from './sign-in.ts'

const ERRORS_PRINTED = 1000
const NOT_THE_TEMPLATE =
  'A planilha não segue o template. Salve um mapeamento no assistente de importação e informe-o com --mapping. "bionabio check" mostra como as colunas seriam entendidas.'
const HAS_ERRORS =
  'Nada foi gravado. Corrija os erros, ou use --only-valid para importar só as linhas válidas.'

interface Run {
  path: string
  flags: ImportFlags
  api: Api
  ask: AskSheet
  watch: Watch
}

/** On a terminal, progress takes one line, which the next output replaces. */
function status(text: string): void {
  if (ON_TERMINAL) process.stderr.write(`\r\x1b[K${text}`)
}

function print(line: string): void {
  status('')
  console.log(line)
}

async function printErrors(ask: AskSheet): Promise<void> {
  const digests = Object.values(await ask('errors', { limit: ERRORS_PRINTED }))
  for (const { errors, errorCount, skipped, skippedCount } of digests) {
    for (const error of errors) print(`ERRO ${error}`)
    if (errorCount > errors.length) print(`... e mais ${counted(errorCount - errors.length, 'erro')}`)
    for (const row of skipped) print(`IGNORADA ${row}`)
    if (skippedCount > skipped.length)
      print(`... e mais ${counted(skippedCount - skipped.length, 'linha ignorada', 'linhas ignoradas')}`)
  }
}

function printHeld(rows: RowReport[]): void {
  for (const row of rows) {
    const place = `${row.sheet}!${row.line}`
    if (isQuestion(row)) print(`PERGUNTA ${place}: ${row.errors[0]?.message}`)
    else
      for (const { label, before, after, conflict } of row.changes.filter((change) => change.conflict))
        print(
          conflict === 'removed'
            ? `CONFLITO ${place}: ${row.record} foi excluído à mão, e a planilha o traz de volta.`
            : `CONFLITO ${place}: ${label} está gravado como "${before}", e a planilha traz "${after}".`,
        )
  }
  if (!rows.every(isQuestion))
    print('Para gravar os valores em conflito, repita o comando com --accept-conflicts.')
  if (rows.some(isQuestion))
    print(
      'Para responder às perguntas, repita o comando com --similar same (os mesmos registros) ou --similar new (registros novos). Para responder uma a uma, use o aplicativo.',
    )
}

function printRemarks({ groups, questions, notes, unmapped, rows }: CheckReport): void {
  for (const { severity, sheet, title, count } of groups)
    if (severity === 'warning') print(`AVISO ${sheet}: ${title} (${counted(count, 'linha')})`)
  for (const { sheet, text } of questions) print(`PERGUNTA ${sheet}: ${text}`)
  for (const { sheet, message } of notes) print(`NOTA ${sheet}: ${message}`)
  for (const { sheet, column, header } of unmapped)
    print(
      `NÃO IMPORTADA ${sheet}: ${column === null ? 'a aba inteira' : `coluna ${columnLetter(column)} ("${header}")`}`,
    )
  if (rows.filtered > 0) print(`NOTA ${counted(rows.filtered, 'linha')} fora do filtro do mapeamento.`)
}

async function readAndCheck(
  { path, flags, api, ask, watch }: Run,
  capabilities: string[],
  staged?: StagedImport,
): Promise<CheckReport> {
  const [lists] = await Promise.all([fetchCheckLists(api, capabilities), ask('read', { path }, watch)])
  const first = await ask('begin', { lists, saved: [] })
  let { mapping } = first
  if (flags.mapping) {
    const content = await readFile(flags.mapping, 'utf8').catch((cause: unknown) => {
      throw new Error(`Não foi possível ler o arquivo de mapeamento "${flags.mapping}".`, { cause })
    })
    mapping = await ask('bind', { content, unattended: true })
  } else if (first.origin !== 'template') throw new Error(NOT_THE_TEMPLATE)

  const report = await (staged?.check(mapping, [], watch) ?? ask('check', { mapping, fixes: [] }, watch))
  if (report.rows.total === 0) throw new Error('O arquivo não tem nenhuma linha de dados.')
  printRemarks(report)
  return report
}

async function importStaged(run: Run, capabilities: string[]): Promise<ImportResult> {
  const { flags, ask, watch } = run
  const staged = new StagedImport(run.api, ask, basename(run.path))
  try {
    const report = await readAndCheck(run, capabilities, staged)
    const comparison = await staged.compare(
      report,
      {
        ...UNDECIDED,
        accept: flags.acceptConflicts ? 'all' : [],
        ...(flags.similar && { [flags.similar]: 'all' }),
      },
      watch,
    )
    const serverGroups = comparison.kind === 'preview' ? comparison.groups : []
    for (const { severity, sheet, title, count, example } of serverGroups)
      if (severity === 'warning') print(`AVISO ${sheet}: ${title} (${counted(count, 'linha')}). ${example}`)
    await printErrors(ask)
    printHeld(await staged.heldRows())
    const groups = [...report.groups, ...serverGroups]
    if (!flags.onlyValid && groups.some(({ severity }) => severity === 'error')) throw new Error(HAS_ERRORS)
    const outcome = await staged.commit(report, flags.onlyValid ?? false, watch)
    if (outcome.kind === 'changed') throw new Error(outcome.message)
    return outcome.result
  } finally {
    await staged.discard()
  }
}

async function fileForBaseServer(run: Run): Promise<{ file: File; refused: number; skipped: number }> {
  const { path, flags, ask } = run
  if (!flags.mapping && !flags.onlyValid && hasExtension(path, EXCEL_EXTENSIONS)) {
    await ask('read', { path }, run.watch)
    return { file: new File([await readFile(path)], basename(path)), refused: 0, skipped: 0 }
  }
  const { groups, rows } = await readAndCheck(run, [])
  await printErrors(ask)
  if (!flags.onlyValid && groups.some(({ severity }) => severity === 'error')) throw new Error(HAS_ERRORS)
  const file = new File([await ask('templateWorkbook', null)], `${parse(path).name}.xlsx`)
  return { file, refused: rows.refused, skipped: rows.skipped }
}

async function importOnBaseServer(run: Run): Promise<ImportResult> {
  const { file, refused, skipped } = await fileForBaseServer(run)
  const { valid, errors } = await run.api.call('imports.validate', { file })
  for (const error of errors) print(`ERRO ${error}`)
  if (!valid) throw new Error('O servidor recusou o arquivo. Nada foi gravado.')
  const result = await importByUpload(run.api, file, run.watch)
  for (const error of [...result.generalErrors, ...result.sheets.flatMap((sheet) => sheet.errors)])
    print(`ERRO ${error}`)
  return { ...result, errorCount: result.errorCount + refused, skippedCount: skipped }
}

/** Imports a file and prints how it went. True if every row is now stored as the file has it. */
export async function importFile(path: string, flags: ImportFlags): Promise<boolean> {
  const { api, server, close } = await signInTo(flags)
  const interrupt = new AbortController()
  const stopListening = onInterruption(() => interrupt.abort())
  const watch: Watch = {
    signal: interrupt.signal,
    onProgress: (progress) => status(`${progress.label}… ${progressDetail(progress)}`),
  }
  try {
    const run = { path, flags, api, ask: createSheetSession(), watch }
    const result = server.capabilities.includes(IMPORTS_CAPABILITY)
      ? await importStaged(run, server.capabilities)
      : await importOnBaseServer(run)
    for (const { title, created, updated } of result.sheets)
      print(`${title}: ${counted(created, 'criado')}, ${counted(updated, 'atualizado')}`)
    print(`${resultTitle(result)} (${resultTotals(result)})`)
    return isClean(result)
  } finally {
    status('')
    stopListening()
    await close()
  }
}

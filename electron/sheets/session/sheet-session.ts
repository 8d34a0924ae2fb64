import { PassThrough } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { AppError, generalError } from '../../domain/app-error.ts'
import { BUILT_IN_VOCABULARIES, buildVocabularies } from '../../domain/catalogue/vocabularies.ts'
import { parseMappingFile } from '../../domain/imports/mapping.ts'
import { perEntity } from '../../domain/imports/outcomes.ts'
import { startStage, type Watch } from '../../domain/imports/progress.ts'
import type { ErrorDigest } from '../../domain/imports/result.ts'
import type { Problem } from '../../domain/imports/review.ts'
import { encodeBatch, type ImportBatch } from '../../domain/imports/rows.ts'
import { hasHabits } from '../../domain/imports/rules.ts'
import type { AskSheet, SheetCallName, SheetCalls } from '../../domain/imports/sheet-calls.ts'
import { checkWorkbook, type CheckOptions } from '../check/check.ts'
import type { CheckedImport } from '../check/checked-import.ts'
import { distinctValues } from '../check/distinct-values.ts'
import { writeRefusedRows } from '../check/refused-workbook.ts'
import { guessMapping, guessSheet } from '../mapping/guess.ts'
import { applyMapping, findMapping, haveSameUses, withOrdersToConfirm } from '../mapping/saved.ts'
import { outlineSheet } from '../mapping/table.ts'
import { SheetFileError } from '../read/file-error.ts'
import { openWorkbook } from '../read/open.ts'
import type { Sheet, Workbook } from '../read/workbook.ts'
import { SettledBatches } from './settled-batches.ts'
import { refusalsOf, ServerProblems } from './server-problems.ts'

const SCAN_PAGE = 5000

type Answers = {
  [N in SheetCallName]: (
    args: SheetCalls[N]['args'],
    watch: Watch,
  ) => SheetCalls[N]['value'] | Promise<SheetCalls[N]['value']>
}

interface Review {
  checked: CheckedImport
  server: ServerProblems
  batches?: Generator<ImportBatch, void>
}

/** A question about a file or a check that has since been replaced has no answer, and needs none. */
function current<T>(value: T | null | undefined): T {
  if (!value) throw generalError('CANCELLED')
  return value
}

/** Holds one spreadsheet and its latest check. The sheet worker runs one, and so does the command line. */
export function createSheetSession(): AskSheet {
  let workbook: Workbook | null = null
  let lists: CheckOptions = {}
  let review: Review | null = null
  let settled: SettledBatches | null = null

  const sheetNamed = (name: string): Sheet => current(workbook?.sheets.find((sheet) => sheet.name === name))

  function problems(group: number, offset: number, limit: number): Problem[] {
    const { checked, server } = current(review)
    return server.problems(group, offset, limit) ?? checked.problems(group, offset, limit)
  }

  const answers: Answers = {
    async read({ path }, watch) {
      const report = startStage('Lendo o arquivo', watch)
      workbook = await openWorkbook(path, {
        signal: watch.signal,
        onProgress: (fraction, rows) => report(rows, null, fraction),
      })
      return null
    },

    begin({ lists: { terms, taxa, pathogens, grids }, saved }) {
      lists = { vocabularies: buildVocabularies(terms), taxa, pathogens, grids: new Map(grids) }
      const { mapping, template } = guessMapping(current(workbook), lists)
      // A file in the template's layout takes a saved mapping only for the habits of one like it.
      const found = findMapping(template ? saved.filter(hasHabits) : saved, current(workbook))
      if (found && (!template || haveSameUses(found, mapping)))
        return { mapping: withOrdersToConfirm(found, true), origin: 'saved' }
      return { mapping, origin: template ? 'template' : 'guessed' }
    },

    guess: () => guessMapping(current(workbook), lists).mapping,
    guessSheet: ({ sheet, headerRow }) => guessSheet(sheetNamed(sheet), headerRow, lists),
    outline: ({ sheet, headerRow }) => outlineSheet(sheetNamed(sheet), headerRow),
    values: ({ sheet, use }) => distinctValues(current(workbook), sheet, use, lists),

    bind({ content, unattended }) {
      const saved = parseMappingFile(content)
      const bound = saved.ok ? applyMapping(saved.value, current(workbook)) : saved
      if (!bound.ok) throw new AppError('INVALID_MAPPING', bound.message)
      return withOrdersToConfirm(bound.value, !unattended)
    },

    async check({ mapping, fixes, early }, watch) {
      // The old result goes first, since two of a large file would double the memory.
      review = null
      const queue = (settled = early ? new SettledBatches() : null)
      const onProgress = startStage('Conferindo as linhas', watch)
      const { signal } = watch
      try {
        const options = { ...lists, fixes, onProgress, onSettled: queue?.add, signal }
        const checked = await checkWorkbook(current(workbook), mapping, options)
        signal?.throwIfAborted()
        review = { checked, server: new ServerProblems(checked) }
        queue?.end('complete')
        return checked.report
      } catch (error) {
        queue?.end('failed')
        throw error
      }
    },

    async earlyBatch() {
      const batch = await current(settled).next()
      return batch && encodeBatch(batch)
    },

    batch({ index }) {
      const held = current(review)
      if (index === 0) held.batches = held.checked.batches()
      const { value } = current(held.batches).next()
      return value ? encodeBatch(value) : null
    },

    addReports({ reports, first }) {
      const held = current(review)
      if (first) held.server = new ServerProblems(held.checked)
      for (const report of reports) held.server.add(report)
      return held.server.groups
    },

    problems: ({ group, offset, limit }) => problems(group, offset, limit),

    groupRows({ group, found }) {
      const rows: number[] = []
      for (let offset = 0; ; offset += SCAN_PAGE) {
        const page = problems(group, offset, SCAN_PAGE)
        for (const problem of page) if (found === undefined || problem.found === found) rows.push(problem.row)
        if (page.length < SCAN_PAGE) return rows
      }
    },

    errors({ limit }) {
      const { checked, server } = current(review)
      const digests = perEntity((): ErrorDigest => ({
        errors: [],
        errorCount: 0,
        skipped: [],
        skippedCount: 0,
      }))
      for (const source of [checked, server]) {
        for (const { group, place, message } of source.messages()) {
          const digest = digests[group.entity]
          if (group.severity === 'error' && digest.errorCount++ < limit)
            digest.errors.push(`${place}: ${message}`)
          if (group.severity === 'skipped' && digest.skippedCount++ < limit)
            digest.skipped.push(`${place}: ${message}`)
        }
      }
      return digests
    },

    async refusedWorkbook({ held }) {
      const { checked, server } = current(review)
      const output = new PassThrough()
      const others = [...server.refusals(), ...refusalsOf(held)]
      const [bytes] = await Promise.all([buffer(output), writeRefusedRows(checked, output, others)])
      return new Uint8Array(bytes)
    },

    async templateWorkbook() {
      const { workbookFromBatches } = await import('../write/from-batches.ts')
      const vocabularies = lists.vocabularies ?? BUILT_IN_VOCABULARIES
      return new Uint8Array(await workbookFromBatches(current(review).checked.batches(), vocabularies))
    },
  }

  return async (name, args, watch = {}) => {
    try {
      return await answers[name](args, watch)
    } catch (error) {
      if (watch.signal?.aborted) throw generalError('CANCELLED')
      throw error instanceof SheetFileError ? new AppError(error.code, error.message) : error
    }
  }
}

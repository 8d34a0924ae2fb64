import { expect, test } from 'vitest'
import { importTaskSchema } from '../../electron/domain/imports/base-api.ts'
import { startStage } from '../../electron/domain/imports/progress.ts'
import { isClean, resultOfTask, resultTitle } from '../../electron/domain/imports/result.ts'
import { progressDetail } from '../../electron/domain/imports/wording.ts'

const resultOf = (reply) => resultOfTask(importTaskSchema.parse({ id: 1, status: 'completed', ...reply }))

test("a base server's totals are read from either of its summaries", () => {
  const stats = { total_processed: 9, total_created: 5, total_updated: 4, total_errors: 0 }
  expect(resultOf({ import_summary: { stats } })).toMatchObject({ created: 5, updated: 4 })
  expect(isClean(resultOf({ import_summary: { stats } }))).toBe(true)
  const other = resultOf({ summary: { totals: { created: 2, updated: 1, errors: 3 } } })
  expect(other).toMatchObject({ created: 2, updated: 1, errorCount: 3 })
  expect(resultTitle(other)).toBe('Importação concluída com erros')
})

test('errors that the totals leave out still keep an import from looking clean', () => {
  const errors = Array.from({ length: 14 }, (_, row) => `Amostras!A${row + 2}: erro`)
  const result = resultOf({
    import_summary: { stats: { total_errors: 0 }, details: { amostras: { created: 1, errors } } },
  })
  expect(result.sheets).toMatchObject([
    { title: 'Amostras', created: 1, updated: 0, errors: errors.slice(0, 10), errorCount: 14 },
  ])
  expect(isClean(result)).toBe(false)
})

test('a stage gives its rows at a steady pace, and the time left once it can be judged', () => {
  const shown = []
  let now = 0
  const report = startStage(
    'Lendo',
    { onProgress: (progress) => shown.push(progressDetail(progress)) },
    () => now,
  )
  for (const [at, rows] of [
    [100, 100],
    [110, 110],
    [2000, 2000],
  ]) {
    now = at
    report(rows, 10_000)
  }
  expect(shown).toEqual(['', '100 de 10.000 linhas', '2.000 de 10.000 linhas · tempo restante: cerca de 8 s'])
})

import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { TARGETS } from '../../../electron/domain/imports/mapping.ts'
import { answerQuestion } from '../../../electron/domain/imports/review.ts'
import { canBeRule, withRules } from '../../../electron/domain/imports/rules.ts'
import { createSheetSession } from '../../../electron/sheets/session/sheet-session.ts'
import { scratchFolder } from '../../support/scratch.ts'
import { checkFile, fileOf, hostRows } from '../../support/sheets.ts'

const DATE = 'Data de captura'

/** A session on a file with these hosts, and the check of that file under a mapping. */
async function open(changes, saved = []) {
  const { name, data } = await fileOf('xlsx', { Hospedeiros: hostRows(...changes) })
  const path = join(scratchFolder(), name)
  writeFileSync(path, data)
  const ask = createSheetSession()
  await ask('read', { path })
  const first = await ask('begin', { lists: { terms: [], taxa: [], pathogens: [] }, saved })
  return { ask, ...first, check: (mapping) => checkFile(path, { map: () => mapping }) }
}

describe('a mapping of version 1 that was saved as month first', () => {
  async function bound(dates, unattended = false) {
    const file = await open(dates.map((date) => ({ [DATE]: date })))
    const saved = structuredClone({ ...file.mapping, version: 1 })
    saved.sheets[0].columns[0].dateOrder = 'mdy'
    const mapping = await file.ask('bind', { content: JSON.stringify(saved), unattended })
    return { ...(await file.check(mapping)), check: file.check }
  }
  const days = ({ host }) => host.map(({ event_date }) => event_date)

  test.each([false, true])("gives way to the file's own evidence (unattended: %s)", async (unattended) => {
    const result = await bound(['05/03/2018', '25/02/2018'], unattended)
    expect(days(result)).toEqual(['2018-03-05', '2018-02-25'])
    expect(result.report.notes).toContainEqual(expect.objectContaining({ code: 'against_order' }))
  })

  test('needs no confirming where the file agrees, or no date is in doubt', async () => {
    expect(days(await bound(['05/03/2018', '02/25/2018']))).toEqual(['2018-05-03', '2018-02-25'])
    expect(days(await bound(['03/03/2018', '2018-03-05']))).toEqual(['2018-03-03', '2018-03-05'])
  })

  test('is asked about again in the assistant, where the file has no evidence', async () => {
    const { host, report, mapping, check } = await bound(['05/03/2018'])
    expect([host, report.questions]).toMatchObject([[], [{ kind: 'dateOrder' }]])
    expect(days(await check(answerQuestion(mapping, report.questions[0], 'mdy')))).toEqual(['2018-05-03'])
    expect(days(await check(answerQuestion(mapping, report.questions[0], 'dmy')))).toEqual(['2018-03-05'])
  })

  test("is asked about again for a file in the template's layout too", async () => {
    const { mapping } = await open([{ [DATE]: '03/05/2018' }])
    mapping.sheets[0].columns[0].dateOrder = 'mdy'
    const next = await open([{ [DATE]: '05/03/2018' }], [mapping])
    const { host, report } = await next.check(next.mapping)
    expect([host, report.questions]).toMatchObject([[], [{ kind: 'dateOrder' }]])
  })

  test('is followed by the command, where the file has no evidence', async () => {
    expect(days(await bound(['05/03/2018'], true))).toEqual(['2018-05-03'])
  })
})

describe('a repair', () => {
  test.each([
    ['host.sex', 'ele', 'Macho', true],
    ['host.sex', '1', 'Macho', true],
    ['host.municipality', 'Campinnas', 'Campinas', true],
    ['host.event_date', 'sem data', '', true],
    ['host.sex', '40g', 'Macho', false],
    ['host.sex', '?', 'Macho', false],
    ['host.sex', '', 'Macho', false],
    ['host.municipality', 'Petrópolis', 'Campinas', false],
    ['host.event_date', 'ontem', '05/03/2018', false],
    ['host.other_catalog_numbers', 'sem id', 'H9', false],
  ])('in %s of "%s" to "%s" can be a rule: %s', (id, found, value, expected) =>
    expect(canBeRule(TARGETS.get(id).field, found, value)).toBe(expected),
  )

  test('that is a rule is saved with the mapping and mends the next file; another is not', async () => {
    const { mapping } = await open([{ Sexo: 'ele', Peso: 'fugiu' }, { Sexo: '40g' }])
    const fix = {
      sheet: 'Hospedeiros',
      column: 0,
      field: 'host.sex',
      where: { rows: [2] },
      value: 'Macho',
      keepInNotes: false,
    }
    const saved = withRules(mapping, [
      { ...fix, ruleFor: 'ele' },
      { ...fix, where: { rows: [3] } },
      {
        ...fix,
        column: 1,
        field: 'host.measurement_value_weight',
        value: '',
        keepInNotes: true,
        ruleFor: 'fugiu',
      },
    ])

    const next = await open(
      [{ Sexo: 'F', Peso: 30 }, { Sexo: '40g' }, { Sexo: 'Ele', Peso: 'fugiu' }],
      [saved],
    )
    const { host, errors } = await next.check(next.mapping)
    expect(next.origin).toBe('saved')
    expect(host).toMatchObject([{ sex: 'F' }, { sex: 'M', notes: 'Peso: fugiu' }])
    expect(errors).toEqual([expect.stringContaining('A3: "40g"')])
    expect((await open([{ Sexo: 'F', Peso: 30, Projeto: 'P' }], [saved])).origin).toBe('template')
  })
})

import fc from 'fast-check'
import { fieldEntries } from '../../electron/domain/catalogue/entities.ts'
import { parseField } from '../../electron/domain/catalogue/parse-field.ts'
import { checkRules } from '../../electron/domain/catalogue/rules.ts'
import { BUILT_IN_VOCABULARIES as vocabularies } from '../../electron/domain/catalogue/vocabularies.ts'
import { municipalitiesOf } from '../../electron/domain/places/municipalities.ts'
import { STATES } from '../../electron/domain/places/states.ts'

/** What a spreadsheet program, a CSV parser or an XML parser might take for something else. */
const TRAPS = [
  '=1+1',
  '+55 11',
  '-5',
  '@nome',
  "'=x",
  "'",
  '="a"',
  '"',
  'a;b',
  'a,b',
  '000435',
  '15.323230',
  '891e3',
  '1,234',
  '3/4',
  'mar-01',
  '2009-04',
  'NA',
  'N/A',
  '-',
  'não informado',
  'null',
  '#N/A',
  '#REF!',
  'VERDADEIRO',
  '_x000D_',
  '_x005F_x0041_',
  '<a>&amp;',
  'a  b',
  'linha 1\nlinha 2',
  'linha 1 \v linha 2',
  'a\u037eb',
  '\ufffe',
  '😀',
  'constructor',
  '__proto__',
  'UUID',
  'Peso (kg)',
  'a *',
  'sep=,',
]

const text = fc.oneof(
  fc.constantFrom(...TRAPS),
  fc.string({ unit: 'binary', minLength: 1, maxLength: 12 }),
  fc.string({ minLength: 1, maxLength: 20 }),
  fc.array(fc.constantFrom(...TRAPS), { minLength: 2, maxLength: 3 }).map((parts) => parts.join('')),
)
const between = (min, max) =>
  fc.oneof(
    fc.double({ min, max, noNaN: true }),
    fc.integer({ min: min * 1000, max: max * 1000 }).map((n) => n / 1000),
  )
const date = fc
  .tuple(
    fc.date({ min: new Date('1700-01-01'), max: new Date('2024-12-31'), noInvalidDate: true }),
    fc.constantFrom(4, 7, 10, 10),
  )
  .map(([day, precision]) => day.toISOString().slice(0, precision))

const TYPED = {
  taxon: fc.oneof(
    fc.constantFrom('Desmodus rotundus', 'desmodus ROTUNDUS', 'Artibeus sp.', 'Myotis cf. nigricans'),
    text,
  ),
  uf: fc.constantFrom(...STATES.map(({ uf }) => uf)),
  municipality: fc.nat(),
  date,
  position: fc
    .tuple(fc.constantFrom(...'ABJZ'), fc.integer({ min: 1, max: 99 }))
    .map((parts) => parts.join('')),
  integer: fc.integer({ min: 1, max: 999_999 }),
  number: between(0, 1e6),
  latitude: between(-90, 90),
  longitude: between(-180, 180),
  boolean: fc.boolean(),
  list: fc.array(text, { minLength: 1, maxLength: 3 }),
  extras: fc.array(fc.tuple(text, text), { minLength: 1, maxLength: 3 }).map(Object.fromEntries),
}

function rawValue(field) {
  const value = field.vocabulary
    ? fc.constantFrom(...vocabularies[field.vocabulary].map(({ code }) => code))
    : (TYPED[field.type] ?? text)
  return field.required === 'import' || field.vocabulary === 'sex' ? value : fc.option(value, { freq: 3 })
}

/** Valid is what the server would store: each value as `parseField` leaves it, and no rule of an import broken. */
function toValid(entity, raw) {
  const values = {}
  for (const [name, field] of fieldEntries(entity).filter(([name]) => name in raw)) {
    const places =
      field.type === 'municipality' && raw[name] !== null ? municipalitiesOf(raw[field.ufField] ?? '') : null
    const result = parseField(field, places ? places[raw[name] % places.length]?.name : raw[name], {
      vocabularies,
    })
    values[name] = (result.ok ? result.value : null) ?? (field.required === 'import' ? 'x' : null)
  }
  for (let broken; (broken = checkRules(entity, values, 'import')[0]);) {
    // Where a value lacks its companion, the value goes.
    const lone = broken.field.replace(
      /latitude|longitude|_unit_/,
      (word) => ({ latitude: 'longitude', longitude: 'latitude' })[word] ?? '_value_',
    )
    values[broken.field] = values[lone] = null
  }
  return values
}

/** Any values that an entity can hold, but for those that the server makes. */
export function validValues(entity) {
  const fields = fieldEntries(entity).filter(([, field]) => !field.generated)
  return fc
    .record(Object.fromEntries(fields.map(([name, field]) => [name, rawValue(field)])))
    .map((raw) => toValid(entity, raw))
}

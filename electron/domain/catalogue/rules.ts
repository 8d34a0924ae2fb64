import { parseMunicipality } from '../places/municipalities.ts'
import {
  type Entity,
  ENTITY_NAMES,
  fieldEntries,
  type FieldName,
  type LooseValues,
  type Values,
} from './entities.ts'
import { type Field, otherCoordinate, type Strictness } from './field.ts'
import { CLINICAL_SIGNS, HOST_FIELDS } from './host.ts'
import { addError, type FieldErrors } from './parse-values.ts'
import { COLLECTION_FIELDS } from './sample.ts'

export interface Violation {
  field: string
  message: string
  /** `missing` is a blank that is needed; `inconsistent` is a value that another one contradicts. */
  code: 'missing' | 'inconsistent'
  /** The most lenient level that refuses it. An import shows the stricter ones as warnings. */
  level: Strictness
}

interface Rule<V = LooseValues, N = string> {
  field: N
  /** The other fields that the rule reads: an edit of any of them checks it again. */
  reads?: readonly N[]
  code: Violation['code']
  level: Strictness
  /** The message, when the rule is broken. */
  check(values: V, level: Strictness): string | false | null | undefined
}

type RuleOf<E extends Entity> = Rule<Partial<Values<E>>, FieldName<E>>

const RANK: Record<Strictness, number> = { import: 0, service: 1, form: 2 }

/** The destinations that each condition of the animal allows. */
export const DESTINATIONS: Record<string, readonly string[]> = {
  vivo: ['solto'],
  eutanasiado: ['colecao'],
  morto: ['colecao', 'deixado_local'],
}

const WRONG_DESTINATION: Record<string, string> = {
  vivo: 'Animais vivos só podem ser "Soltos/deixados no local"',
  eutanasiado: 'Animais eutanasiados só podem ser "Enviados para coleção"',
  morto: 'Animais mortos só podem ser "Enviados para coleção" ou "Deixados no local"',
}

function isBlank(value: unknown): value is null | undefined {
  return value === null || value === undefined
}

/** A value that contradicts another is refused everywhere. */
function consistent<E extends Entity>(
  field: FieldName<E>,
  reads: FieldName<E>[],
  check: RuleOf<E>['check'],
): RuleOf<E> {
  return { field, reads, code: 'inconsistent', level: 'import', check }
}

/** A blank that only the forms refuse, and only when other answers call for it. */
function needed<E extends Entity>(
  field: FieldName<E>,
  reads: FieldName<E>[],
  check: RuleOf<E>['check'],
): RuleOf<E> {
  return {
    field,
    reads,
    code: 'missing',
    level: 'form',
    check: (values, level) => isBlank(values[field]) && check(values, level),
  }
}

const HOST_RULES: RuleOf<'host'>[] = [
  consistent(
    'pathway',
    ['vitality'],
    ({ vitality, pathway }) =>
      !!vitality && !!pathway && !DESTINATIONS[vitality]?.includes(pathway) && WRONG_DESTINATION[vitality],
  ),
  needed('pathway', ['vitality'], ({ vitality }) => !!vitality && 'Selecione o destino do hospedeiro'),
  needed(
    'pathway',
    ['vitality'],
    ({ vitality }) => vitality === 'vivo' && 'Para animais vivos, selecione "Solto/deixado no local"',
  ),
  needed(
    'euthanasia_protocol',
    ['vitality'],
    ({ vitality }) =>
      vitality === 'eutanasiado' && 'Protocolo de eutanásia é obrigatório para animais eutanasiados',
  ),
  consistent(
    'euthanasia_protocol',
    ['vitality'],
    (host) =>
      !!host.euthanasia_protocol &&
      !!host.vitality &&
      host.vitality !== 'eutanasiado' &&
      'Protocolo de eutanásia só se aplica a animais eutanasiados',
  ),
  consistent(
    'decomposition_state',
    ['vitality'],
    (host) =>
      !!host.decomposition_state &&
      !!host.vitality &&
      host.vitality !== 'morto' &&
      'Estado de decomposição só se aplica a animais encontrados mortos',
  ),
  ...[...CLINICAL_SIGNS.filter((sign) => sign !== 'ectoparasitas'), 'clinical_sign_body_score' as const].map(
    (sign) =>
      consistent<'host'>(
        sign,
        ['vitality'],
        (host) =>
          host.vitality === 'morto' &&
          !!host[sign] &&
          `${HOST_FIELDS[sign].label} não se aplica a animais encontrados mortos: registre apenas ectoparasitas`,
      ),
  ),
  ...(['decimal_latitude', 'decimal_longitude', 'in_situ', 'ex_situ'] as const).map((name) =>
    consistent<'host'>(
      name,
      ['locality'],
      (host) =>
        !!host.locality &&
        host.locality !== 'Conhecido' &&
        !isBlank(host[name]) &&
        `${HOST_FIELDS[name].label} só se aplica quando a localização é "Conhecido"`,
    ),
  ),
  needed(
    'euthanasia_protocol_detail',
    ['coletou_amostras', 'animal_state'],
    (host) =>
      host.coletou_amostras === false &&
      host.animal_state === 'vivo_eutanasiado' &&
      'Informe o protocolo de eutanásia detalhado',
  ),
  needed(
    'carcass_destination',
    ['coletou_amostras', 'animal_state'],
    (host) =>
      host.coletou_amostras === false &&
      (host.animal_state === 'vivo_eutanasiado' || host.animal_state === 'morto') &&
      'Informe o destino da carcaça',
  ),
]

const SAMPLE_RULES = Object.entries<Field>(COLLECTION_FIELDS).flatMap(([name, { missing }]) =>
  missing
    ? [
        needed<'sample'>(
          name as FieldName<'sample'>,
          ['depositado_colecao'],
          (sample) => sample.depositado_colecao && missing,
        ),
      ]
    : [],
)

const ALIQUOT_RULES: RuleOf<'aliquot'>[] = [
  consistent(
    'sample_size_unit_volume',
    ['sample_size_value_volume'],
    (tube) =>
      !isBlank(tube.sample_size_value_volume) &&
      !tube.sample_size_unit_volume &&
      'Informe a unidade do volume (μL, mL ou L)',
  ),
  consistent(
    'sample_size_unit_weight',
    ['sample_size_value_weight'],
    (tube) =>
      !isBlank(tube.sample_size_value_weight) &&
      !tube.sample_size_unit_weight &&
      'Informe a unidade do peso (μg, mg, g ou kg)',
  ),
  consistent(
    'box_position',
    ['freezer', 'box'],
    (tube) =>
      !!tube.box_position && !(tube.freezer && tube.box) && 'Uma posição precisa do freezer e da caixa',
  ),
  consistent(
    'box_position',
    ['tube_status'],
    (tube) =>
      !!tube.box_position &&
      !!tube.tube_status &&
      tube.tube_status !== 'armazenado' &&
      'Um tubo esgotado ou enviado não ocupa posição na caixa',
  ),
]

const DIAGNOSIS_RULES: RuleOf<'diagnosis'>[] = [
  consistent(
    'inconclusive_reason',
    ['sample_attribute'],
    (test) =>
      !!test.inconclusive_reason &&
      !!test.sample_attribute &&
      test.sample_attribute !== 'inconclusivo' &&
      'O motivo só se aplica a um resultado inconclusivo',
  ),
]

/** The rules that follow from a field's own declaration. */
function declaredRules(name: string, field: Field): Rule[] {
  const rules: Rule[] = []
  const { required, ufField } = field
  if (required) {
    const message = (level: Strictness) => (level === 'form' && field.missingInForm) || field.missing
    rules.push({
      field: name,
      code: 'missing',
      level: required,
      check: (values, level) => isBlank(values[name]) && message(level),
    })
  }
  if (field.type === 'municipality' && ufField) {
    rules.push({
      field: name,
      reads: [ufField],
      code: 'inconsistent',
      level: 'import',
      check({ [name]: municipality, [ufField]: uf }) {
        if (typeof municipality !== 'string' || typeof uf !== 'string') return false
        const found = parseMunicipality(uf, municipality)
        return !found.ok && found.message
      },
    })
  }
  if (field.type === 'latitude' || field.type === 'longitude') {
    const other = otherCoordinate(name)
    rules.push({
      field: name,
      reads: [other],
      code: 'inconsistent',
      level: 'import',
      check: (values) =>
        isBlank(values[name]) && !isBlank(values[other]) && 'Informe latitude e longitude juntas',
    })
  }
  return rules
}

const CROSS_RULES: Partial<Record<Entity, readonly Rule<never>[]>> = {
  host: HOST_RULES,
  sample: SAMPLE_RULES,
  aliquot: ALIQUOT_RULES,
  diagnosis: DIAGNOSIS_RULES,
}

const RULES = new Map(
  ENTITY_NAMES.map((entity) => [
    entity,
    [
      ...fieldEntries(entity).flatMap(([name, field]) => declaredRules(name, field)),
      ...((CROSS_RULES[entity] ?? []) as readonly Rule[]),
    ],
  ]),
)

function touches({ field, reads = [] }: Rule, names: readonly string[]): boolean {
  return names.includes(field) || reads.some((name) => names.includes(name))
}

function violationsOf(rules: readonly Rule[], values: LooseValues, level: Strictness): Violation[] {
  const violations: Violation[] = []
  rules.forEach((rule) => {
    const message = rule.check(values, level)
    if (message) violations.push({ field: rule.field, message, code: rule.code, level: rule.level })
  })
  return violations
}

/**
 * What `level` refuses in a whole set of values. For an edit, pass the stored values with the changes applied and
 * name the `changed` fields: old data may be incomplete, and only what the edit touches is checked.
 */
export function checkRules(
  entity: Entity,
  values: LooseValues,
  level: Strictness,
  changed?: readonly string[],
): Violation[] {
  const rules = (RULES.get(entity) ?? []).filter(
    (rule) => RANK[rule.level] <= RANK[level] && (!changed || touches(rule, changed)),
  )
  return violationsOf(rules, values, level)
}

/** `checkRules` for many records that have no field but those `given`. It leaves out the rules that they cannot break. */
export function rulesFor(
  entity: Entity,
  level: Strictness,
  given: readonly string[],
): (values: LooseValues) => Violation[] {
  const rules = (RULES.get(entity) ?? []).filter(
    (rule) => RANK[rule.level] <= RANK[level] && (touches(rule, given) || rule.check({}, level)),
  )
  return (values) => violationsOf(rules, values, level)
}

/** Adds violations to the errors of parsing. A field that did not parse is not also called missing. */
export function withViolations(errors: FieldErrors, violations: readonly Violation[]): FieldErrors {
  const all = { ...errors }
  for (const { field, message } of violations) if (!errors[field]) addError(all, field, message)
  return all
}

export function sameValue(a: LooseValues[string], b: LooseValues[string]): boolean {
  if (isBlank(a) || isBlank(b)) return isBlank(a) && isBlank(b)
  if (typeof a !== 'object' || typeof b !== 'object') return a === b
  const others: Record<string, unknown> = { ...b }
  return (
    Object.keys(a).length === Object.keys(b).length &&
    Object.entries(a).every(([key, value]) => others[key] === value)
  )
}

/** The names of the `changes` that differ from what is `stored`. */
export function changedFields(stored: LooseValues, changes: LooseValues): string[] {
  return Object.keys(changes).filter(
    (name) => changes[name] !== undefined && !sameValue(stored[name], changes[name]),
  )
}

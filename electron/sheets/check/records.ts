import { ENTITIES, type Entity } from '../../domain/catalogue/entities.ts'
import type { FieldValue } from '../../domain/catalogue/field.ts'
import { STRUCTURE } from '../../domain/catalogue/structure.ts'
import { fold } from '../../domain/text.ts'
import type { Part } from './plan.ts'
import { splitTubeId } from '../../domain/catalogue/codes.ts'

/** Keys are in upper case because most ids are: they then serve as their own key, with no copy. */
const IS_KEY = /^[!-`]*$/

/** The fields that an import holds of one entity, over all its sheets, and where each is in a record's values. */
export class Layout {
  readonly names: string[] = []
  private readonly slots = new Map<string, number>()

  add(name: string): number {
    if (!this.slots.has(name)) this.slots.set(name, this.names.push(name) - 1)
    return this.slot(name)
  }

  /** -1 for a field that no sheet has. */
  slot(name: string): number {
    return this.slots.get(name) ?? -1
  }

  get(values: readonly FieldValue[], name: string): FieldValue {
    const slot = this.slots.get(name)
    return slot === undefined ? null : (values[slot] ?? null)
  }

  /** A field in the form in which keys are compared; '' if it is blank. */
  key(values: readonly FieldValue[], name: string): string {
    const value = this.get(values, name)
    if (typeof value !== 'string') return typeof value === 'number' ? String(value) : ''
    return IS_KEY.test(value) ? value : fold(value).toUpperCase()
  }
}

export interface Origin {
  part: Part
  /** The index of the row in its sheet's plan. */
  index: number
}

/** A host, sample or other record as the file gives it, however many rows repeat it. */
export interface SourceRecord extends Origin {
  key: number
  values: FieldValue[]
  /** A sample's host; an aliquot's or a diagnosis's sample. */
  parent: SourceRecord | null
  /** A diagnosis's aliquot. */
  aliquot: SourceRecord | null
  /** `refused`: only refused rows have named it so far. `disputed`: two rows disagree. `used`: it will be sent. */
  state: 'refused' | 'sound' | 'disputed' | 'used'
  /** By slot, the later rows that filled a blank. */
  filledBy: Map<number, Origin> | null
}

/** A record's keys: its UUID, its id, and what identifies it without one. '' where it has none. */
export type Identity = [uuid: string, id: string, natural: string]

/** A sheet names a test's tube by its number. */
const DIAGNOSIS_KEY = STRUCTURE.diagnosis.key.flatMap((name) =>
  name === 'aliquot_id' ? ['material_entity', 'tube_id'] : name,
)
const HOST_REFERENCE = Object.keys(ENTITIES.sample.references)

/** The records of one entity, by every key that a row may know them by. */
export class RecordIndex {
  private readonly entity: Entity
  private readonly layout: Layout
  private readonly byKey = [
    new Map<string, SourceRecord>(),
    new Map<string, SourceRecord>(),
    new Map<string, SourceRecord>(),
  ] as const
  /** The lab's own codes, which need not be unique in a file. */
  private readonly byAlias = new Map<string, SourceRecord | SourceRecord[]>()

  private readonly tokens = new Map<FieldValue, string>()
  private readonly tokensByKey = new Map<string, string>()

  constructor(entity: Entity, layout: Layout) {
    this.entity = entity
    this.layout = layout
  }

  identify(values: readonly FieldValue[], parent: SourceRecord | null): Identity {
    const { layout } = this
    const key = (name: string): string => layout.key(values, name)
    const token = (name: string): string => this.token(values, name)
    const stored = layout.get(values, 'uuid')
    const uuid = typeof stored === 'string' ? stored : ''
    switch (this.entity) {
      case 'host': {
        const own = this.aliasOf(values)
        return [
          uuid,
          key('catalog_number'),
          own && [own, token('institution_code'), token('project')].join('\t'),
        ]
      }
      case 'sample': {
        const id = key('material_sample_id') || (uuid ? '' : key('other_sample_id'))
        if (uuid || id) return [uuid, id, '']
        return [
          '',
          '',
          [parent?.key ?? HOST_REFERENCE.map(key).join('\t'), ...STRUCTURE.sample.key.map(token)].join('\t'),
        ]
      }
      case 'aliquot': {
        // Two installations may each have made an aliquot 3.
        const site = splitTubeId(String(layout.get(values, 'tube_id')))?.site
        return [
          uuid,
          key('tube_id'),
          site ? '' : this.aliquotKey(parent, key('material_sample_id'), key('material_entity')),
        ]
      }
      case 'diagnosis': {
        const id = key('diagnostico_id')
        if (uuid || id) return [uuid, id, '']
        return [
          '',
          '',
          [parent?.key ?? `=${key('material_sample_id')}`, ...DIAGNOSIS_KEY.map(token)].join('\t'),
        ]
      }
      default:
        // A tube may be in two shipments or pools, and only their UUIDs tell those rows apart.
        return [uuid, STRUCTURE[this.entity].key.length > 0 ? key(STRUCTURE[this.entity].name) : '', '']
    }
  }

  /** The lab's own code for a host or a sample. Another lab's M1 is not ours, and is known by its permanent ids alone. */
  private aliasOf(values: readonly FieldValue[]): string {
    if (this.entity !== 'host') return this.layout.key(values, 'other_sample_id')
    return this.layout.get(values, 'origin_lab') ? '' : this.layout.key(values, 'other_catalog_numbers')
  }

  /** A few characters that stand for a value which many rows repeat, to keep half a million keys small. */
  private token(values: readonly FieldValue[], name: string): string {
    const value = this.layout.get(values, name)
    let token = this.tokens.get(value)
    if (token === undefined) {
      const key = this.layout.key(values, name)
      token = this.tokensByKey.get(key) ?? this.tokensByKey.size.toString(36)
      this.tokensByKey.set(key, token)
      this.tokens.set(value, token)
    }
    return token
  }

  aliquotKey(sample: SourceRecord | null, sampleId: string, number: string): string {
    return number && [sample?.key ?? `=${sampleId}`, number].join('\t')
  }

  find([uuid, id, natural]: Identity): SourceRecord | undefined {
    const [byUuid, byId, byNatural] = this.byKey
    return (
      (uuid ? byUuid.get(uuid) : undefined) ??
      (id ? byId.get(id) : undefined) ??
      (natural ? byNatural.get(natural) : undefined)
    )
  }

  /** Files the record under each of its keys that is still free. */
  add(record: SourceRecord, identity: Identity): void {
    identity.forEach((key, kind) => {
      const map = this.byKey[kind]
      if (key && map && !map.has(key)) map.set(key, record)
    })
    if (this.entity !== 'host' && this.entity !== 'sample') return
    const alias = this.aliasOf(record.values)
    if (!alias) return
    const known = this.byAlias.get(alias)
    if (!known) this.byAlias.set(alias, record)
    else if (Array.isArray(known)) {
      if (!known.includes(record)) known.push(record)
    } else if (known !== record) this.byAlias.set(alias, [known, record])
  }

  /** The records that a reference may mean, by either id. */
  named(reference: string): SourceRecord[] {
    const exact = this.byKey[1].get(reference)
    // Where the lab's code of one record is the id of another, the id wins.
    const found = exact ?? this.byAlias.get(reference) ?? []
    return Array.isArray(found) ? found : [found]
  }
}

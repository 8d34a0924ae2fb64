import type { Values } from '../../../domain/catalogue/entities.ts'
import { addDays } from '../../../domain/parse/date.ts'
import { municipalityPoint } from '../../../domain/places/points.ts'
import { createTaxonMatcher } from '../../../domain/taxonomy/match-taxon.ts'
import { STARTER_TAXA } from '../../../domain/taxonomy/starter-taxa.ts'
import { EXAMPLE_INSTITUTION, laboratoryFor, PARTNER_INSTITUTION, STUDIES, type Study } from './studies.ts'

export interface ExampleTube {
  values: Partial<Values<'aliquot'>>
  diagnosis?: Partial<Values<'diagnosis'>>
}

export interface ExampleSample {
  values: Partial<Values<'sample'>>
  tubes: ExampleTube[]
}

export interface ExampleHost {
  owner: Study['owner']
  values: Partial<Values<'host'>>
  samples: ExampleSample[]
}

const SPAN_DAYS = 540
/** A diagnosis follows its capture by less than this, so that none lies in the future. */
const QUIET_DAYS = 21
const BOX_SIDE = 9
/** In a study with bands, one capture in so many is of the animal that was caught `RECAPTURE_GAP` captures before. */
const [RECAPTURE_EVERY, RECAPTURE_GAP] = [15, 11]

/** The same draws on every run (Park and Miller's generator), so that the example is the same everywhere. */
class Dice {
  #state = 20_240_607

  next(): number {
    this.#state = (this.#state * 48_271) % 2_147_483_647
    return this.#state / 2_147_483_647
  }

  chance(probability: number): boolean {
    return this.next() < probability
  }

  around(value: number, spread: number, decimals = 0): number {
    return Number((value + (this.next() * 2 - 1) * spread).toFixed(decimals))
  }

  pick<T>(items: readonly T[]): T {
    const item = items[Math.floor(this.next() * items.length)]
    if (item === undefined) throw new Error('An example study has an empty list')
    return item
  }
}

interface Animal {
  species: Study['species'][number]
  site: Study['sites'][number]
  sex: string
  band: string | null
}

class StudyGenerator {
  readonly #study: Study
  readonly #dice: Dice
  readonly #match = createTaxonMatcher(STARTER_TAXA)
  #tubes = 0
  readonly #animals: Animal[] = []

  constructor(study: Study, dice: Dice) {
    this.#study = study
    this.#dice = dice
  }

  host(index: number, today: string): ExampleHost {
    const study = this.#study
    const dice = this.#dice
    const animal = this.#animal(index)
    const [species, weight, length] = animal.species
    const [uf, municipality] = animal.site
    const point = dice.chance(0.9) ? municipalityPoint(uf, municipality) : null
    const date = addDays(today, -QUIET_DAYS - Math.round(SPAN_DAYS * (1 - (index + 1) / study.hosts)))
    const sampled = index % 23 !== 11
    const values: ExampleHost['values'] = {
      institution_code: study.owner === 'own' ? EXAMPLE_INSTITUTION : PARTNER_INSTITUTION,
      project: study.project,
      other_catalog_numbers: `${study.prefix}-${String(index + 1).padStart(3, '0')}`,
      scientific_name: species,
      ...this.#match(species).classification,
      identification_method: 'Morfologia',
      individual_mark: animal.band,
      sex: animal.sex,
      life_stage:
        this.#animals.indexOf(animal) < index ? 'adulto' : dice.pick(['adulto', 'adulto', 'adulto', 'jovem']),
      measurement_value_weight: dice.around(weight, weight * 0.15, weight < 100 ? 1 : 0),
      measurement_value_ct: dice.around(length, length * 0.08),
      state_province: uf,
      municipality,
      locality: 'Conhecido',
      decimal_latitude: point && dice.around(point.latitude, 0.02, 5),
      decimal_longitude: point && dice.around(point.longitude, 0.02, 5),
      event_date: date,
      ...(study.zoo && index % 5 === 0 ? { ex_situ: 'Zoológico' } : { in_situ: study.context }),
      sampling_protocol: study.method,
      sis_bio: `FICTICIO-${study.prefix}`,
      ectoparasitas: dice.chance(0.2),
      ...(study.foundDead
        ? {
            vitality: 'morto',
            pathway: 'colecao',
            decomposition_state: dice.pick(['fresco', 'fresco', 'inchaco']),
          }
        : { vitality: 'vivo', pathway: 'solto' }),
      coletou_amostras: sampled,
      notes: 'Registro fictício, criado como exemplo.',
    }
    if (study.banded && values.life_stage === 'adulto' && animal.sex !== 'D')
      values.reproductive_state = index % 3 > 0 ? 'inativo' : animal.sex === 'F' ? 'lactante' : 'escrotado'
    // A dead monkey is notified, for yellow fever.
    if (study.foundDead && values.order === 'Primates')
      for (const name of ['siss_geo_number', 'sinan_number', 'gal_number'] as const)
        values[name] = `FICTICIO-${name.split('_')[0]?.toUpperCase()}-${index + 1}`
    const kinds = sampled ? study.samples.filter((_, place) => place === 0 || dice.chance(0.3)) : []
    return { owner: study.owner, values, samples: kinds.map((kind) => this.#sample(kind, date)) }
  }

  #animal(index: number): Animal {
    const { banded, species, sites } = this.#study
    const isRecapture = banded && (index + 1) % RECAPTURE_EVERY === 0
    const animal = (isRecapture && this.#animals[index - RECAPTURE_GAP]) || {
      species: this.#dice.pick(species),
      site: this.#dice.pick(sites),
      sex: this.#dice.pick(['M', 'F', 'M', 'F', 'D']),
      band: banded ? `FIC-${1001 + index}` : null,
    }
    this.#animals.push(animal)
    return animal
  }

  #sample([type, bodyPart]: Study['samples'][number], date: string): ExampleSample {
    const study = this.#study
    const dice = this.#dice
    const values: ExampleSample['values'] = {
      material_sample: type,
      body_part: bodyPart ?? null,
      event_date: date,
      recorded_by: study.owner === 'own' ? 'Equipe de campo (exemplo)' : 'Equipe parceira (exemplo)',
      transport: dice.pick(['gelo_seco', 'nitrogenio_liquido', 'rna_later']),
      sis_bio: `FICTICIO-${study.prefix}`,
      arctos: dice.chance(0.1),
      tags: dice.chance(0.15) ? [dice.pick(['prioritária', 'repetir', 'sequenciar'])] : null,
    }
    if (study.foundDead && dice.chance(0.25)) {
      Object.assign(values, {
        depositado_colecao: true,
        colecao_local: 'Coleção fictícia de vertebrados',
        colecao_tipo_material: 'tecido',
        colecao_preservacao: 'congelado',
        colecao_data: addDays(date, 7),
        colecao_armazenamento: 'Sala da coleção',
        colecao_status: 'disponivel',
      } satisfies ExampleSample['values'])
    }
    const tubes = Array.from({ length: dice.pick([0, 1, 1, 2, 2, 2, 3]) }, (_, index) => ({
      values: this.#tube(index + 1, date),
      diagnosis: index === 0 && dice.chance(0.7) ? this.#diagnosis(date) : undefined,
    }))
    return { values, tubes }
  }

  #tube(number: number, date: string): ExampleTube['values'] {
    const { prefix, owner, foundDead } = this.#study
    const place = this.#tubes % BOX_SIDE ** 2
    const box = Math.floor(this.#tubes++ / BOX_SIDE ** 2) + 1
    const freezer = owner === 'own' ? 'Freezer 1' : 'Freezer 2'
    return {
      material_entity: number,
      ...(foundDead
        ? { sample_size_value_weight: 0.5, sample_size_unit_weight: 'g' }
        : { sample_size_value_volume: this.#dice.pick([200, 250, 500]), sample_size_unit_volume: 'μL' }),
      preparations: 'congelamento_80c',
      storage_location: `${freezer} (-80 °C)`,
      pathway: 'mesma_instituicao',
      locality: 'Mesma instituição',
      event_date: date,
      freezer,
      rack: prefix,
      box: `${prefix}-${box}`,
      box_position: `${'ABCDEFGHI'.charAt(Math.floor(place / BOX_SIDE))}${(place % BOX_SIDE) + 1}`,
      tube_status: 'armazenado',
    }
  }

  #diagnosis(sampledOn: string): ExampleTube['diagnosis'] {
    const dice = this.#dice
    const [category, pathogen, technique] = dice.pick(this.#study.pathogens)
    const { laboratorio, state_province, municipality } = laboratoryFor(category)
    const date = addDays(sampledOn, dice.around(12, 6))
    const result = dice.chance(0.85) ? 'negativo' : dice.pick(['positivo', 'positivo', 'inconclusivo'])
    const ct = result === 'positivo' ? dice.around(27, 7, 1) : null
    return {
      target_pathogen: category,
      patogeno_scientific_name: pathogen,
      diagnostic_technique: technique ?? 'Molecular (PCR)',
      event_date: date,
      sample_attribute: result,
      inconclusive_reason: result === 'inconclusivo' ? 'Material insuficiente' : null,
      ...(!technique && { ct, run: `PCR-${date.slice(0, 7)}` }),
      preparations: 'Congelado -80°C',
      institution_name_input: laboratorio,
      storage_location: 'Sala de biologia molecular',
      state_province,
      municipality,
      notes: 'Resultado fictício.',
    }
  }
}

/** Every study's hosts in order of capture, over the year and a half before `today`. */
export function generateExample(today: string): ExampleHost[] {
  const dice = new Dice()
  return STUDIES.flatMap((study) => {
    const generator = new StudyGenerator(study, dice)
    return Array.from({ length: study.hosts }, (_, index) => generator.host(index, today))
  }).sort((a, b) => (a.values.event_date ?? '').localeCompare(b.values.event_date ?? ''))
}

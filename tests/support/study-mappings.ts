import { mappingSchema } from '../../electron/domain/imports/mapping.ts'

const field = (header, target, more = {}) => ({ header, as: 'field', field: target, ...more })
const extra = (header) => ({ header, as: 'extra', entity: 'host' })

/** For `studies/br_amphibian_blood_pathogens.csv`. The file has no place or institution: these are test values. */
export const AMPHIBIAN_MAPPING = mappingSchema.parse({
  version: 1,
  name: 'Anfíbios',
  sheets: [
    {
      name: 'br_amphibian_blood_pathogens',
      fixed: {
        'host.institution_code': 'INST',
        'host.state_province': 'SP',
        'host.municipality': 'Santo André',
        'sample.material_sample': 'Sangue',
      },
      columns: [
        field('ZUFABC', 'host.other_catalog_numbers'),
        field('stream', 'host.place_name'),
        field('family', 'host.family'),
        field('sp', 'host.scientific_name', { words: { Dimitator: 'Dendrophryniscus imitator' } }),
        field('SVL', 'host.measurement_value_crc'),
        field('mass', 'host.measurement_value_weight'),
        extra('habit'),
        { header: 'tryp', as: 'test', pathogen: 'Trypanosoma' },
        { header: 'hepa', as: 'test', pathogen: 'Hepatozoon' },
        { header: 'rick', as: 'test', pathogen: 'Rickettsia' },
      ],
    },
  ],
})

const RIVER = 'Cachoeira Nazare, Rio Ji-Parana'
const ISLAND = 'Sao Paulo: Ilha do Cardoso'

const batSheet = (name, header, pathogen) => ({
  name,
  fixed: { 'host.institution_code': 'FMNH', 'sample.material_sample': 'Órgão' },
  only: { header: 'Country', values: ['Brazil'] },
  columns: [
    field('FMNH Number', 'host.other_catalog_numbers'),
    extra('Collector Number'),
    field('Taxon', 'host.scientific_name'),
    field('Locality', 'host.place_name'),
    field('Locality', 'host.state_province', { words: { [RIVER]: 'RO', [ISLAND]: 'SP' } }),
    field('Locality', 'host.municipality', {
      words: { [RIVER]: "Machadinho D'Oeste", [ISLAND]: 'Cananéia' },
    }),
    field('Latitude', 'host.decimal_latitude'),
    field('Longitude', 'host.decimal_longitude'),
    field('Year', 'host.event_date'),
    field('Tissue', 'sample.body_part'),
    field('Notes', 'host.notes'),
    { header, as: 'test', pathogen },
  ],
})

/** For `studies/fmnh_bat_cov_pmv_screening.xlsx`, which has no UF: its two Brazilian localities are translated. */
export const BAT_MAPPING = mappingSchema.parse({
  version: 1,
  name: 'Morcegos',
  sheets: [
    batSheet('Coronavirus screening', 'CoV screening result', 'Coronaviridae'),
    batSheet('Paramyxovirus screening', 'PMV screening result', 'Paramyxoviridae'),
  ],
})

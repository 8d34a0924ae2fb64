/** Everything here is invented. Only the places, species and pathogens are real names. */

export const EXAMPLE_INSTITUTION = 'EXEMPLO'
export const PARTNER_INSTITUTION = 'EXEMPLO-PARCEIRA'

export interface Study {
  project: string
  /** The start of the study's field numbers. */
  prefix: string
  /** `partner` studies belong to another account, so that hidden names and requests can be seen. */
  owner: 'own' | 'partner'
  hosts: number
  sites: [uf: string, municipality: string][]
  /** With a usual adult's weight in g and total length in mm. */
  species: [name: string, weight: number, length: number][]
  method: string
  context: string
  /** Whether the animals are found dead; otherwise most are released. */
  foundDead?: boolean
  /** Whether the animals are banded, and some caught again. */
  banded?: boolean
  /** Whether some of the animals live in a zoo. */
  zoo?: boolean
  samples: [type: string, bodyPart?: string][]
  /** With no technique, by PCR. */
  pathogens: [category: string, name: string, technique?: string][]
}

export const STUDIES: Study[] = [
  {
    project: 'Morcegos urbanos (fictício)',
    prefix: 'MOR',
    owner: 'own',
    hosts: 90,
    sites: [
      ['SP', 'Mairiporã'],
      ['SP', 'Botucatu'],
      ['SP', 'Ribeirão Preto'],
      ['PR', 'Londrina'],
      ['MG', 'Lavras'],
      ['RS', 'Santa Maria'],
    ],
    species: [
      ['Artibeus lituratus', 70, 95],
      ['Desmodus rotundus', 38, 82],
      ['Carollia perspicillata', 17, 66],
      ['Molossus molossus', 14, 100],
      ['Myotis nigricans', 5, 75],
      ['Sturnira lilium', 21, 63],
    ],
    method: 'Rede de neblina',
    context: 'Vigilância epidemiológica',
    banded: true,
    samples: [['swab_oral'], ['swab_retal'], ['sangue']],
    pathogens: [
      ['Vírus', 'Lyssavirus rabies'],
      ['Vírus', 'Coronaviridae'],
      ['Vírus', 'Alphacoronavirus'],
      ['Vírus', 'Betacoronavirus'],
      ['Fungo', 'Histoplasma capsulatum'],
    ],
  },
  {
    project: 'Pequenos mamíferos do Cerrado (fictício)',
    prefix: 'CER',
    owner: 'own',
    hosts: 60,
    sites: [
      ['GO', 'Pirenópolis'],
      ['DF', 'Brasília'],
      ['MT', 'Chapada dos Guimarães'],
      ['TO', 'Porto Nacional'],
      ['BA', 'Barreiras'],
    ],
    species: [
      ['Necromys lasiurus', 40, 185],
      ['Oligoryzomys nigripes', 22, 210],
      ['Didelphis albiventris', 1100, 700],
      ['Gracilinanus agilis', 24, 235],
    ],
    method: 'Armadilha Sherman',
    context: 'Pesquisa',
    samples: [['sangue'], ['fezes'], ['urina']],
    pathogens: [
      ['Vírus', 'Orthohantavirus'],
      ['Bactéria', 'Leptospira interrogans', 'Sorológico'],
      ['Parasita', 'Trypanosoma cruzi'],
    ],
  },
  {
    project: 'Aves migratórias (fictício)',
    prefix: 'AVE',
    owner: 'own',
    hosts: 45,
    sites: [
      ['RS', 'Tavares'],
      ['PE', 'Igarassu'],
      ['PA', 'Bragança'],
      ['MS', 'Miranda'],
    ],
    species: [
      ['Calidris alba', 55, 200],
      ['Arenaria interpres', 110, 230],
      ['Sterna hirundo', 125, 340],
      ['Dendrocygna viduata', 690, 440],
    ],
    method: 'Rede de neblina',
    context: 'Pesquisa',
    samples: [['swab_cloacal'], ['swab_orofaringeo'], ['penas']],
    pathogens: [
      ['Vírus', 'Alphainfluenzavirus influenzae'],
      ['Bactéria', 'Chlamydia psittaci'],
    ],
  },
  {
    project: 'Herpetofauna (fictício)',
    prefix: 'HER',
    owner: 'own',
    hosts: 30,
    sites: [
      ['AM', 'Manaus'],
      ['AC', 'Rio Branco'],
      ['RO', 'Porto Velho'],
    ],
    species: [
      ['Rhinella marina', 300, 140],
      ['Leptodactylus fuscus', 10, 45],
      ['Ameiva ameiva', 110, 420],
      ['Boa constrictor', 5200, 1900],
    ],
    method: 'Busca ativa',
    context: 'Pesquisa',
    zoo: true,
    samples: [['swab_cutaneo'], ['sangue']],
    pathogens: [
      ['Vírus', 'Ranavirus'],
      ['Parasita', 'Hepatozoon spp.'],
    ],
  },
  {
    project: 'Fauna atropelada (fictício)',
    prefix: 'ATR',
    owner: 'partner',
    hosts: 45,
    sites: [
      ['MG', 'Juiz de Fora'],
      ['ES', 'Santa Teresa'],
      ['RJ', 'Silva Jardim'],
      ['BA', 'Itabuna'],
    ],
    species: [
      ['Cerdocyon thous', 6000, 960],
      ['Hydrochoerus hydrochaeris', 48000, 1200],
      ['Alouatta guariba', 5500, 1100],
      ['Callithrix penicillata', 350, 520],
      ['Dasypus novemcinctus', 3800, 720],
    ],
    method: 'Recolhimento em rodovia',
    context: 'Atropelamento',
    foundDead: true,
    samples: [
      ['orgao', 'Fígado'],
      ['orgao', 'Baço'],
      ['orgao', 'Encéfalo'],
    ],
    pathogens: [
      ['Vírus', 'Orthoflavivirus flavi'],
      ['Bactéria', 'Rickettsia rickettsii'],
      ['Parasita', 'Toxoplasma gondii'],
    ],
  },
]

const laboratory = (
  name: string,
  state_province: string,
  municipality: string,
  hospedeiro: string[],
  amostra: string[],
  patogeno: string[],
) => ({
  laboratorio: `Laboratório Fictício de ${name}`,
  contato1: `laboratorio.${state_province.toLowerCase()}@exemplo.invalid`,
  contato2: '(00) 0000-0000',
  state_province,
  municipality,
  hospedeiro,
  amostra,
  patogeno,
})

const VIROLOGY_LABORATORY = laboratory(
  'Virologia',
  'SP',
  'São Paulo',
  ['Mamíferos', 'Aves'],
  ['Swab oral', 'Sangue', 'Órgão'],
  ['Vírus'],
)

export const LABORATORIES = [
  VIROLOGY_LABORATORY,
  laboratory(
    'Bacteriologia',
    'MG',
    'Belo Horizonte',
    ['Mamíferos', 'Aves', 'Répteis'],
    ['Sangue', 'Urina', 'Fezes'],
    ['Bactéria'],
  ),
  laboratory('Micologia', 'PA', 'Belém', ['Mamíferos', 'Anfíbios'], ['Pele', 'Swab cutâneo'], ['Fungo']),
  laboratory(
    'Parasitologia',
    'PE',
    'Recife',
    ['Mamíferos', 'Répteis', 'Anfíbios'],
    ['Sangue', 'Fezes', 'Ectoparasito'],
    ['Parasita'],
  ),
  laboratory('Patologia', 'RS', 'Porto Alegre', ['Mamíferos'], ['Órgão'], ['Príon', 'Vírus']),
]

export function laboratoryFor(category: string) {
  return LABORATORIES.find(({ patogeno }) => patogeno.includes(category)) ?? VIROLOGY_LABORATORY
}

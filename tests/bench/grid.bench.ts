import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { positionsOf } from '../../electron/domain/tubes/grid.ts'
import { fill } from '../support/deposit-forms.ts'
import { DesktopApp } from '../support/desktop-app.ts'
import { importDialog, writeWorkbook } from '../support/import-dialog.ts'
import { judgeRatio, median } from './ratio.ts'

const { values } = parseArgs({ options: { animals: { type: 'string', default: '5000' } }, strict: false })
const ANIMALS = Number(values.animals)
const FEW = 50
const TARGET = 3
const PATIENCE = { timeout: 600_000 }

const MATERIALS = ['swab_oral', 'swab_retal', 'sangue']
const LAYOUT = { rows: 26, columns: 99 }
const POSITIONS = positionsOf(LAYOUT)
const BOXES = Array.from({ length: Math.ceil((ANIMALS * 6) / POSITIONS.length) }, (_, at) => ({
  freezer: 'F1',
  box: `Cx ${at + 1}`,
}))
const SPECIES = ['Desmodus rotundus', 'Artibeus lituratus', 'Carollia perspicillata']
const BATS = Array.from({ length: ANIMALS }, (_, at) => [
  `MZ-${at + 1}`,
  SPECIES[at % 3],
  'MF'[at % 2],
  'Adulto',
  `${20 + (at % 30)},5`,
  `${40 + (at % 25)},2`,
])
const HEADER = {
  institution_code: 'INST',
  event_date: '05/03/2024',
  state_province: 'SP',
  municipality: 'Campinas',
}

async function inApp(work) {
  const app = new DesktopApp()
  try {
    await app.launch()
    await app.setUpAdmin()
    for (const box of BOXES) await app.call('tubes.saveBox', { ...box, ...LAYOUT })
    return await work(app)
  } finally {
    await app.dispose()
  }
}

async function expectAllStored(app) {
  const tubes = (await app.call('tubes.boxes')).reduce((sum, { used }) => sum + used, 0)
  if (tubes !== ANIMALS * 6) throw new Error(`${tubes} tubes of ${ANIMALS * 6}`)
}

async function timed(work) {
  const began = performance.now()
  await work()
  return (performance.now() - began) / 1000
}

async function importing(app) {
  const samples = BATS.flatMap(([id]) => MATERIALS.map((material) => [id, `${id}-${material}`, material]))
  const path = await writeWorkbook(join(app.folder, 'noite.xlsx'), {
    Hospedeiros: [
      [
        'ID Hospedeiro',
        'Espécie',
        'Sexo',
        'Faixa etária',
        'Peso (g)',
        'Comprimento do antebraço (mm)',
        'Instituição',
        'Data de captura',
        'UF',
        'Município',
        'Localização',
        'Condição do animal',
        'Destino do hospedeiro',
      ],
      ...BATS.map((bat) => [...bat, ...Object.values(HEADER), 'Conhecido', 'vivo', 'solto']),
    ],
    Amostras: [
      [
        'Hospedeiro',
        'ID da amostra',
        'Tipo de amostra',
        'Data da coleta',
        'Coletor',
        'Condições de transporte',
      ],
      ...samples.map((sample) => [...sample, HEADER.event_date, 'Equipe Fictícia', 'Gelo seco']),
    ],
    Alíquotas: [
      [
        'ID da amostra',
        'Número da alíquota',
        'Preparação',
        'Destino da alíquota',
        'Local de armazenamento',
        'Freezer',
        'Caixa',
        'Posição',
      ],
      ...samples.flatMap(([, id], at) =>
        [1, 2].map((number) => {
          const place = at * 2 + number - 1
          const { freezer, box } = BOXES[Math.floor(place / POSITIONS.length)]
          return [
            id,
            number,
            'Etanol',
            'Mesma instituição',
            freezer,
            freezer,
            box,
            POSITIONS[place % POSITIONS.length],
          ]
        }),
      ),
    ],
  })
  const dialog = importDialog(app)
  await dialog.open()
  const seconds = await timed(async () => {
    await dialog.choose(path)
    await Promise.all([dialog.result.textContent(PATIENCE), dialog.button('Importar').click(PATIENCE)])
  })
  await expectAllStored(app)
  return seconds
}

/** The window's CPU milliseconds for a letter, and for the Enter that ends a cell. */
async function keystrokes({ page }) {
  const protocol = await page.context().newCDPSession(page)
  await protocol.send('Performance.enable', { timeDomain: 'threadTicks' })
  const spent = async () =>
    (await protocol.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value
  const costs = { letter: [], Enter: [] }
  await page.locator('[aria-rowindex="2"] > [aria-colindex="6"]').click()
  for (let row = 0; row < 9; row++)
    for (const key of ['3', '1', 'Enter']) {
      const before = await spent()
      await page.keyboard.press(key)
      await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))))
      costs[key === 'Enter' ? key : 'letter'].push(((await spent()) - before) * 1000)
    }
  await protocol.detach()
  return { letter: median(costs.letter), Enter: median(costs.Enter) }
}

async function entering(app) {
  const { page } = app
  const kit = await app.call('kits.create', {
    name: 'Noite',
    columns: ['life_stage', 'measurement_value_weight', 'measurement_value_antd'],
    samples: MATERIALS.map((material_sample) => ({
      material_sample,
      transport: 'gelo_seco',
      tubes: 2,
      preparations: 'etanol',
      pathway: 'mesma_instituicao',
      boxes: BOXES,
    })),
  })
  await app.goto('/grade')
  await page.getByRole('combobox', { name: 'Kit' }).selectOption(String(kit.id))
  await fill(page.getByRole('region', { name: 'Dados comuns a todos os animais' }), HEADER)

  async function paste(bats) {
    await app.electron.evaluate(
      ({ clipboard }, text) => clipboard.writeText(text),
      bats.map((bat) => `${bat.join('\t')}\r\n`).join(''),
    )
    await page.locator('[aria-rowindex="2"] > [aria-colindex="2"]').click()
    return timed(async () => {
      await page.keyboard.press('Control+v')
      await page.getByText(`${bats.length.toLocaleString('pt-BR')} animais, `).waitFor(PATIENCE)
    })
  }
  await paste(BATS.slice(0, FEW))
  const few = await keystrokes(app)
  const pasting = await paste(BATS)
  const many = await keystrokes(app)
  const saving = await timed(async () => {
    await page.getByRole('button', { name: 'Salvar tudo' }).click()
    await page.getByText('Grade salva').waitFor(PATIENCE)
  })
  await expectAllStored(app)
  return { pasting, saving, few, many }
}

const rounds = []

/** Both ratios come from the same rounds. */
async function round(index) {
  if (rounds[index]) return rounds[index]
  const { pasting, saving, few, many } = await inApp(entering)
  const imported = await inApp(importing)
  const keys = Object.keys(few).map(
    (key) => `${key} ${many[key].toFixed(1)} ms against ${few[key].toFixed(1)}`,
  )
  console.log(
    `Paste and check ${pasting.toFixed(2)} s, save ${saving.toFixed(2)} s; import ${imported.toFixed(2)} s; ${keys.join(', ')}`,
  )
  return (rounds[index] = {
    entry: (pasting + saving) / imported,
    key: Math.max(many.letter / few.letter, many.Enter / few.Enter),
  })
}

for (const [label, name] of [
  [`Pasting, checking and saving ${ANIMALS} animals, against importing them`, 'entry'],
  [`A keystroke among ${ANIMALS} rows, against ${FEW}`, 'key'],
]) {
  let index = 0
  await judgeRatio(label, TARGET, async () => (await round(index++))[name])
}

// `npm run screenshots`: retakes the manual's illustrations and the README's picture, on the fictitious example data.
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { catalogNumber } from '../electron/domain/catalogue/codes.ts'
import { EXAMPLE_ACCOUNT } from '../electron/domain/example.ts'
import { CLI, serve } from './support/cli.ts'
import { fill, formOf, press } from './support/deposit-forms.ts'
import { ADMIN, DesktopApp } from './support/desktop-app.ts'
import { addKit, cellOf, openGrid, weigh } from './support/field-trip.ts'
import { turnSharingOn } from './support/move-lab.ts'
import { Network, NO_NAMESPACES, skipNamespaces } from './support/network.ts'
import { LAB_CHOICE } from './support/pairing.ts'

const DOCS = join(import.meta.dirname, '../docs')
const FIELD_SHEET = [
  'Instituição;ID Hospedeiro;Espécie;Data de captura;UF;Município;Tipo de amostra',
  'EXEMPLO;GAM-01;Didelphis aurita;15/03/2024;SP;Campinas;Sangue',
  'EXEMPLO;GAM-02;Didelphis aurita;31/04/2024;SP;Campinas;Sangue',
  'EXEMPLO;GAM-03;Didelphis albiventris;17/03/2024;SP;Campinas;Fezes',
].join('\n')

const app = await new DesktopApp().launch()
const { page } = app
const dialog = page.getByRole('dialog').last()

/** `area` is an element, a rectangle, or nothing for the whole window. */
async function take(name: string, area?, folder = 'manual/images') {
  await page.mouse.move(0, 0)
  await page.waitForFunction(() => !document.querySelector('.mantine-Loader-root, .mantine-Skeleton-root'))
  await page.evaluate(() => document.fonts.ready)
  const options = { path: join(DOCS, folder, `${name}.png`), animations: 'disabled' }
  await (area?.screenshot ? area.screenshot(options) : page.screenshot({ ...options, clip: area }))
  console.log(options.path)
}

async function openRecords(query = '') {
  await app.goto(`/registros${query}`)
  await page.getByText(/^Mostrando 1 – /).waitFor()
}

async function closeDialog() {
  await page.keyboard.press('Escape')
  await dialog.waitFor({ state: 'hidden' })
}

async function firstSteps() {
  await page.getByText('Usar este computador').waitFor()
  await take('primeira-vez', page.locator('main .mantine-Paper-root').first())
  await app.openExample()
  await app.signIn(EXAMPLE_ACCOUNT)
  await openRecords()
  await take('screenshot', undefined, '')
  await app.userMenu.click()
  await page.getByRole('menuitem', { name: 'Sair' }).waitFor()
  await take('menu-do-usuario', { x: 786, y: 0, width: 564, height: 570 })
  await page.keyboard.press('Escape')
}

async function findingAndExporting() {
  await press(page, 'Filtros avançados')
  await page
    .getByRole('button', { name: /^Expandir/ })
    .first()
    .click()
  await page.getByText('Alíquotas (').first().waitFor()
  await take('filtros')
  await press(page, 'Filtros avançados')
  await press(page, 'Exportar')
  await page.getByRole('button', { name: 'Exportar dados' }).waitFor()
  await take('exportar', dialog)
  await closeDialog()
  await app.goto('/registros?vista=mapa')
  await page
    .getByRole('button', { name: /neste ponto/ })
    .first()
    .waitFor()
  await take('mapa')
}

async function prevalence() {
  await app.goto('/painel/prevalencia?by=uf,year&pathogen=Coronaviridae&taxon=Chiroptera')
  await page.getByRole('table').waitFor()
  await take('prevalencia')
  await app.goto('/painel')
  await press(page, 'Salvar: Mapa por UF')
  await page.getByRole('button', { name: 'Copiar legenda' }).waitFor()
  await take('salvar-figura', dialog)
  await closeDialog()
}

async function animal() {
  await openRecords('?search=FIC-1004')
  await page.getByRole('table').getByRole('link').first().click()
  await page.getByRole('img', { name: 'Mapa das capturas' }).waitFor()
  await take('animal')
}

async function attachments() {
  const folder = join(app.dataFolder, 'Campanha de março')
  const [{ other_catalog_numbers: id, material_sample_id: sample }] = (
    await app.call('records.list', { filter: { filtro_responsavel: 'minhas' } })
  ).results
  mkdirSync(folder)
  for (const name of [`${id} dorsal.jpg`, `${id} ventral.jpg`, `${sample}.fasta`, 'IMG_4410.jpg'])
    writeFileSync(join(folder, name), Buffer.alloc(240_000))
  await app.goto('/anexos')
  await app.answerOpenDialog(folder)
  await press(page, 'Escolher a pasta')
  await page.getByRole('table').waitFor()
  await take('anexos', { x: 0, y: 0, width: 1350, height: 420 })
}

async function tubes() {
  const stored = await app.call('tubes.list', { which: 'stored', filtro_responsavel: 'minhas' })
  const tube = stored.find(({ box_position }) => box_position)
  await openRecords(`?ids=${tube.record_id}`)
  await press(page, 'Imprimir')
  await page.getByRole('menuitem', { name: 'Etiquetas…' }).click()
  await dialog.getByRole('status').filter({ hasText: 'etiqueta' }).waitFor()
  await take('etiquetas', dialog)
  await closeDialog()
  await app.goto(`/registros?edit=${tube.record_id}`)
  await formOf(page, 'Alíquotas').getByRole('rowheader').first().waitFor()
  await take('aliquotas', { ...(await dialog.boundingBox()), height: 340 })
  await closeDialog()
  await app.goto('/armazenamento')
  await page.getByRole('link', { name: /^MOR-3/ }).click()
  await page.getByRole('button', { name: /^B2: BIONABIO/ }).click()
  await page.getByRole('button', { name: 'Ações do tubo' }).waitFor()
  await take('caixa')
}

async function paperwork() {
  await app.goto('/laudos')
  await page.getByRole('table', { name: 'Laudos' }).getByRole('link').first().click()
  await page.getByRole('article').waitFor()
  await take('laudo')
  await app.goto('/licencas')
  await page.getByRole('link', { name: 'SISBio FICTICIO-MOR' }).click()
  await page.getByRole('article').waitFor()
  await take('licenca')
  await app.goto('/notificacoes')
  await page.getByRole('table', { name: 'Achados notificáveis' }).getByRole('link').first().click()
  await page.getByRole('article').waitFor()
  await take('achado-notificavel')
}

async function deriving() {
  const own = await app.call('tubes.list', { which: 'stored', filtro_responsavel: 'minhas' })
  await app.goto('/armazenamento/bancada')
  for (const { code } of own.filter((tube) => tube.remaining_ul === 500).slice(0, 3)) {
    await page.getByLabel('Código do tubo').fill(code)
    await page.keyboard.press('Enter')
  }
  await page.getByRole('button', { name: 'Ações: 3 tubos' }).click()
  await page.getByRole('menuitem', { name: 'Derivar…' }).click()
  await page.getByLabel('Retirar de cada tubo').fill('140 uL')
  await page.getByLabel('Quantidade de cada derivado').fill('60 uL')
  await page.getByLabel('Kit de extração').fill('Kit fictício')
  await page.getByRole('combobox', { name: 'Caixa' }).fill('Extratos')
  await page.getByRole('option', { name: 'Extratos (exemplo)' }).click()
  await page.getByRole('button', { name: 'A7: livre' }).waitFor()
  await take('derivar')
  await closeDialog()
}

async function pools() {
  await app.goto('/pools?situacao=waiting')
  await page
    .getByRole('link', { name: /^POOL-/ })
    .last()
    .click()
  await page.getByRole('table', { name: 'Tubos do pool' }).waitFor()
  await take('pool-positivo', { x: 0, y: 0, width: 1350, height: 600 })
  await openRecords('?search=MOR')
  await page.getByLabel('Selecionar os meus registros desta página').check()
  await page.getByRole('link', { name: 'Montar pools' }).click()
  await page.getByRole('button', { name: /^Criar \d+ pool/ }).waitFor()
  await take('montar-pools')
  await press(page, 'Limpar a lista')
}

async function shipments() {
  await app.goto('/remessas?situacao=overdue')
  await page.getByRole('link', { name: /^REM-/ }).click()
  await page.getByRole('button', { name: 'Documentos' }).waitFor()
  await take('remessa', { x: 0, y: 0, width: 1350, height: 420 })
}

async function runs() {
  await app.goto('/corridas')
  await page.getByRole('link', { name: 'Placa 2 (fictícia)' }).click()
  await page.getByRole('button', { name: 'Liberar resultados' }).waitFor()
  await take('corrida', { x: 0, y: 0, width: 1350, height: 710 })
}

async function packages() {
  await app.goto('/remessas/recebidas')
  await page.getByRole('table', { name: 'Remessas recebidas' }).getByRole('link').click()
  for (const row of [0, 0])
    await page
      .getByRole('button', { name: /^Chegou/ })
      .nth(row)
      .click()
  await take('receber-pacote', { x: 0, y: 0, width: 1350, height: 440 })
  await app.goto('/remessas?situacao=sent')
  await page
    .getByRole('row', { name: /de Referência/ })
    .getByRole('link')
    .click()
  await page.getByRole('button', { name: 'Aceitar 2 resultados' }).waitFor()
  await take('resultados-do-parceiro', { x: 0, y: 0, width: 1350, height: 600 })
}

async function checking() {
  await app.goto('/armazenamento/tubos?freezer=Freezer+1&min_ul=250')
  for (const row of [0, 2])
    await page
      .getByLabel(/^Selecionar BIONABIO/)
      .nth(row)
      .check()
  await take('lista-de-tubos')
  const box = { freezer: 'Freezer 1', rack: 'MOR', box: 'MOR-3' }
  const { results } = await app.call('tubes.page', box)
  await app.goto(`/armazenamento/conferencia?${new URLSearchParams(box)}`)
  for (const index of [0, 1, 2, 4, 3, 5, 6, 7, 8, 9, 10]) {
    await page.getByLabel('Código do tubo').fill(results[index].code)
    await page.keyboard.press('Enter')
  }
  await press(page, 'Posição vazia')
  await page.getByText('Faltando: 1').waitFor()
  await take('conferencia-da-caixa')
}

async function depositing() {
  await app.goto('/hospedeiro')
  await fill(formOf(page, 'Hospedeiro'), {
    other_catalog_numbers: 'MOR-200',
    scientific_name: 'Desmodus rotundus',
    state_province: 'SP',
    municipality: 'Campinas',
    event_date: '05/03/2024',
  })
  await page.evaluate(() => scrollTo(0, 0))
  await take('hospedeiro')
}

async function entering() {
  await app.goto('/grade')
  await page.getByRole('combobox', { name: 'Kit' }).selectOption({ label: 'Kit: Morcegos (exemplo)' })
  const header = { event_date: '05/03/2024', state_province: 'SP', municipality: 'Campinas' }
  await fill(page.getByRole('region', { name: 'Dados comuns a todos os animais' }), header)
  const bats = Array.from(
    { length: 12 },
    (_, at) => `MZ-0${12 + at}\tDesmodus rotundus\t${'MF'[at % 2]}\tAdulto\t${28 + at}\n`,
  )
  await app.electron.evaluate(({ clipboard }, text) => clipboard.writeText(text), bats.join(''))
  await page.locator('[aria-rowindex="2"] > [aria-colindex="2"]').click()
  await page.keyboard.press('Control+v')
  await page.getByText('12 animais, ').waitFor()
  await take('grade')
}

async function importing() {
  const path = join(app.folder, 'campanha-ficticia.csv')
  writeFileSync(path, FIELD_SHEET)
  await openRecords()
  await press(page, 'Importar')
  await app.answerOpenDialog(path)
  await press(dialog, 'Escolher arquivo')
  await press(dialog, 'Abrir no assistente de mapeamento')
  await dialog.getByRole('combobox', { name: 'Linha do cabeçalho' }).waitFor()
  await take('mapeamento', dialog)
  await press(dialog, 'Conferir os dados')
  await dialog.getByRole('button', { name: 'Salvar linhas recusadas' }).waitFor()
  await dialog.getByText('31/04/2024').first().waitFor()
  await take('conferencia', dialog)
}

async function sharing() {
  if (skipNamespaces()) return console.warn(`The picture of the sharing was kept. ${NO_NAMESPACES}.`)
  const network = await new Network().start()
  const computers = [await network.addComputer('LAB-01'), await network.addComputer('BANCADA')]
  const [lab, bench] = computers.map((computer) => new DesktopApp(computer.app()))
  try {
    await Promise.all([lab.launch(), bench.launch()])
    await lab.setUpAdmin()
    await bench.call('labs.pair', { address: computers[0].address, code: await turnSharingOn(lab) })
    await bench.signIn(ADMIN)
    await lab.page.getByRole('cell', { name: ADMIN.name }).waitFor()
    await take('compartilhar', lab.page)
  } finally {
    await Promise.all([lab.dispose(), bench.dispose()])
    network.dispose()
  }
}

async function joining() {
  if (skipNamespaces()) return console.warn(`The picture of the pairing was kept. ${NO_NAMESPACES}.`)
  const network = await new Network().start()
  const [lab, bench] = [await network.addComputer('LAB-01'), await network.addComputer('BANCADA')]
  const server = await serve({ dataDir: join(app.folder, 'lab') }, ['--share'], CLI, lab.prefix)
  const other = new DesktopApp(bench.app())
  try {
    await other.launch()
    await other.page.getByRole('radio', { name: LAB_CHOICE }).click()
    await other.page.getByRole('radio', { name: /^LAB-01/ }).waitFor()
    await other.page.getByLabel('Código de pareamento').fill(server.pairingCode)
    await take('pareamento', other.page.locator('main .mantine-Paper-root').first())
  } finally {
    await Promise.all([other.dispose(), server.stop()])
    network.dispose()
  }
}

async function fieldWork() {
  if (skipNamespaces()) return console.warn(`The pictures of the field copy were kept. ${NO_NAMESPACES}.`)
  const network = await new Network().start()
  const [desk, tent] = [await network.addComputer('LAB-01'), await network.addComputer('NOTEBOOK')]
  const [lab, laptop] = [desk, tent].map((computer) => new DesktopApp(computer.app()))
  try {
    await Promise.all([lab.launch(), laptop.launch()])
    await lab.setUpAdmin()
    await laptop.call('labs.pair', { address: desk.address, code: await turnSharingOn(lab) })
    const { site } = await lab.call('preprinted.reserve', { kit: (await addKit(lab)).id, animals: 40 })
    await laptop.signIn(ADMIN)
    await laptop.page.evaluate(
      (password) => void window.bionabio.invoke('field.take', { projects: null, password }),
      ADMIN.password,
    )
    await laptop.page.getByRole('button', { name: 'Sincronizar' }).waitFor()
    await openGrid(laptop)
    const bats = [1, 2, 3, 4, 5].map(
      (at) => `MZ-00${at}\tDesmodus rotundus\t${'MF'[at % 2]}\t${28 + at}\t\t\t${catalogNumber(site, at)}\n`,
    )
    await laptop.electron.evaluate(({ clipboard }, text) => clipboard.writeText(text), bats.join(''))
    await cellOf(laptop, 1, 1).click()
    await laptop.page.keyboard.press('Control+v')
    await laptop.page.getByText('5 animais, ').waitFor()
    await cellOf(laptop, 6, 1).click()
    await take('campo-grade', laptop.page)
    await press(laptop.page, 'Salvar tudo')
    await laptop.page.getByText('Grade salva').waitFor()
    await laptop.call('field.sync')
    const tube = `${catalogNumber(site, 1)}-Sample-001-A1`
    await weigh(lab, tube, 33)
    await weigh(laptop, tube, 32)
    await laptop.call('field.sync')
    await laptop.goto('/campo/divergencias')
    await laptop.page.getByRole('link', { name: '1 divergência' }).waitFor()
    await laptop.page.getByRole('button', { name: 'Manter o do campo' }).waitFor()
    await laptop.resize(1366, 480)
    await take('campo-divergencia', laptop.page)
  } finally {
    await Promise.all([lab.dispose(), laptop.dispose()])
    network.dispose()
  }
}

try {
  mkdirSync(join(DOCS, 'manual/images'), { recursive: true })
  await page.emulateMedia({ colorScheme: 'light' })
  for (const chapter of [
    firstSteps,
    findingAndExporting,
    prevalence,
    animal,
    tubes,
    deriving,
    shipments,
    pools,
    paperwork,
    packages,
    checking,
    runs,
    attachments,
    depositing,
    entering,
    importing,
    sharing,
    joining,
    fieldWork,
  ])
    await chapter()
} catch (error) {
  await app.screenshot('screenshots-failure')
  throw error
} finally {
  await app.dispose()
}

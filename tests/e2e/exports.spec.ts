import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { EXAMPLE_ACCOUNT } from '../../electron/domain/example.ts'
import { expect, test } from '../support/app.ts'
import { BASE_ACCOUNT, startTokenServer } from '../support/token-server.ts'

const SLOW = { timeout: 60_000 }

async function openExportTab(app, query = '') {
  await app.goto(`/registros${query}`)
  await app.page.getByRole('button', { name: 'Exportar', exact: true }).click()
  const dialog = app.page.getByRole('dialog')
  const button = (name) => dialog.getByRole('button', { name, exact: true })
  async function exportTo(path) {
    await app.answerSaveDialog(path)
    await button('Exportar dados').click()
  }
  return { dialog, button, exportTo }
}

test('a researcher exports a filtered list, publishes an archive, and saves a background export from the inbox', async ({
  app,
}) => {
  await app.openExample()
  await app.signIn(EXAMPLE_ACCOUNT)
  const { page, folder } = app
  const shown = await app.captureShell()
  const { dialog, button, exportTo } = await openExportTab(app, '?material_sample=sangue')
  await expect(dialog.getByText('Tipo de amostra: Sangue')).toBeVisible()
  await expect(dialog.getByLabel('Incluir relações')).toBeChecked()
  const count = Number(/(\d+) amostras/.exec(await dialog.getByText(/\d+ amostras/).innerText())[1])

  await dialog.getByLabel('JSON (.json)', { exact: true }).check()
  await exportTo(join(folder, 'nenhuma', 'sangue.json'))
  await expect(dialog.getByRole('alert')).toHaveText(
    'Erro ao exportar: Não foi possível salvar "sangue.json": a pasta não existe.',
    SLOW,
  )
  await exportTo(join(folder, 'sangue.json'))
  await expect(dialog.getByText('Arquivo salvo: sangue.json')).toBeVisible(SLOW)
  expect(await app.suggestedName()).toMatch(/^registros_\d{4}-\d\d-\d\d\.json$/)
  const { amostras } = JSON.parse(readFileSync(join(folder, 'sangue.json'), 'utf8'))
  expect(amostras.map((sample) => sample.material_sample)).toEqual(Array(count).fill('sangue'))
  await button('Mostrar na pasta').click()
  await expect.poll(shown).toEqual([join(folder, 'sangue.json')])

  await dialog.getByLabel('Darwin Core Archive').check()
  await button('Exportar dados').click()
  await dialog.getByLabel('Título').fill('Amostras de sangue fictícias')
  await button('Salvar dados da publicação').click()
  await expect(dialog.getByText('Este campo é obrigatório.')).toHaveCount(5)
  await dialog.getByLabel('Descrição').fill('Dados de exemplo.')
  await dialog.getByRole('combobox', { name: 'Autores' }).fill('Fictícia, Ana')
  await dialog.getByLabel('Instituição responsável').fill('Instituto Fictício')
  await dialog.getByLabel('E-mail de contato').fill('ana@exemplo.test')
  await dialog.getByRole('combobox', { name: 'Licença' }).click()
  await page.getByRole('option', { name: 'CC BY 4.0' }).click()
  await app.screenshot('export-publication')
  await app.checkAccessibility()
  await dialog.getByRole('tab', { name: 'Vocabulário' }).click()
  await dialog.getByLabel('Sangue', { exact: true }).fill('whole blood')
  await app.screenshot('export-words')
  await dialog.getByRole('tab', { name: 'Coordenadas' }).click()
  await dialog.getByRole('combobox', { name: 'Precisão das coordenadas' }).click()
  await page.getByRole('option', { name: '0,1°' }).click()
  await button('Salvar dados da publicação').click()
  await expect(dialog.getByText('Amostras de sangue fictícias')).toBeVisible()
  await exportTo(join(folder, 'arquivo.zip'))
  await expect(dialog.getByText('O arquivo informa isso.')).toBeVisible(SLOW)
  expect(await app.call('exports.publication')).toMatchObject({
    creators: ['Fictícia, Ana'],
    roundTo: 1,
    words: { 'material:sangue': 'whole blood' },
  })
  await app.screenshot('export-dialog')
  await app.checkAccessibility()

  await dialog.getByLabel('Excel (.xlsx)').check()
  await dialog.getByLabel('Aplicar os filtros da lista').uncheck()
  await dialog.getByLabel('Exportar todos os dados (Admin)').check()
  await dialog.getByLabel('Exportar em segundo plano').check()
  await button('Exportar dados').click()
  await expect(dialog.getByText('o aviso chegará à sua caixa de entrada')).toBeVisible()
  await dialog.getByRole('link', { name: 'Acompanhar' }).click()
  await expect(page.getByRole('button', { name: 'Salvar arquivo' })).toBeVisible(SLOW)

  await app.goto('/mensagens')
  await page.getByText('Sua exportação está pronta').first().click()
  await page.getByRole('link', { name: 'Abrir exportação' }).click()
  await app.answerSaveDialog(join(folder, 'tudo.xlsx'))
  await page.getByRole('button', { name: 'Salvar arquivo' }).click()
  await expect(page.getByText('Arquivo salvo: tudo.xlsx')).toBeVisible()
  expect(readFileSync(join(folder, 'tudo.xlsx')).includes('xl/worksheets/sheet7.xml')).toBe(true)
  await app.screenshot('export-jobs')
  await app.checkAccessibility()
})

test('on a base server a member has the three formats, can cancel, and hears why an export failed', async ({
  app,
}) => {
  const EXPORT = '/api/data-import/export-database/'
  const server = await startTokenServer({ '/api/registros/': () => [200, { results: [], count: 0 }] })
  try {
    await app.connectTo(server.url)
    await app.signIn(BASE_ACCOUNT)
    const { dialog, button, exportTo } = await openExportTab(app)
    await expect(dialog.getByRole('radio')).toHaveCount(3)
    await expect(dialog.getByRole('checkbox')).toHaveCount(2)
    const path = join(app.folder, 'dados.xlsx')
    await exportTo(path)
    await expect(dialog.getByRole('alert')).toHaveText(
      'Erro ao exportar: Funcionalidade de export ainda não implementada no backend.',
    )

    server.routes[EXPORT] = () => [200, { task_id: 7 }]
    await exportTo(path)
    await expect(
      dialog.getByText('Export iniciado! Você receberá um email quando estiver pronto.'),
    ).toBeVisible()

    server.routes[EXPORT] = () => [200, 'planilha']
    await exportTo(path)
    await expect(dialog.getByText('Arquivo salvo: dados.xlsx')).toBeVisible()

    const halfFiles = () => readdirSync(app.folder).filter((name) => name.endsWith('.tmp'))
    server.routes[EXPORT] = (_request, response) =>
      void response.writeHead(200, { 'Content-Type': 'application/zip' }).write(Buffer.alloc(5000))
    await exportTo(path)
    await expect.poll(halfFiles).toHaveLength(1)
    await app.screenshot('export-progress')
    await button('Cancelar exportação').click()
    await expect(button('Exportar dados')).toBeEnabled()
    await expect.poll(halfFiles).toEqual([])
    expect(readFileSync(path, 'utf8')).toBe('planilha')
  } finally {
    await server.close()
  }
})

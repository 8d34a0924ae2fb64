import { readFileSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from '../support/app.ts'
import { importDialog, sheetWorkerPid, writeWorkbook } from '../support/import-dialog.ts'

const HOST_HEADERS = [
  'ID Hospedeiro',
  'Instituição',
  'Espécie',
  'UF',
  'Município',
  'Sexo',
  'Peso (g)',
  'Data de captura',
]
const SAMPLE_HEADERS = ['Hospedeiro', 'ID da amostra', 'Tipo de amostra']

const host = (
  id,
  { species = 'Desmodus rotundus', town = 'Campinas', sex = 'F', weight = '30', date = '15/03/2024' } = {},
) => [id, 'INST', species, 'SP', town, sex, weight, date]

test('a faulty workbook is refused, fixed in place, imported in part, completed, changed and undone', async ({
  adminApp: app,
}) => {
  const { page, folder } = app
  const dialog = importDialog(app)
  const { root, button } = dialog
  const cause = (title: string) =>
    root.getByRole('group', { name: 'Problemas por causa' }).getByRole('button', { name: title })
  const newValue = root.getByRole('combobox', { name: /^Novo valor de/ })
  await dialog.open()

  await test.step('a wrong, huge or broken file is told apart', async () => {
    writeFileSync(join(folder, 'laudo.pdf'), '%PDF-1.7')
    await dialog.choose(join(folder, 'laudo.pdf'))
    await expect(root.getByRole('alert')).toHaveText(
      'Formato de arquivo inválido. Use arquivos Excel (.xlsx ou .xls)',
    )
    await expect(button('Abrir no assistente de mapeamento')).toBeHidden()

    const broken = await writeWorkbook(join(folder, 'quebrado.xlsx'), {
      Hospedeiros: [HOST_HEADERS, host('X')],
    })
    truncateSync(broken, 2000)
    await dialog.choose(broken)
    await expect(root.getByRole('alert')).toContainText('Erro ao validar: O arquivo está incompleto')
    truncateSync(broken, 50 * 1024 * 1024 + 1)
    await dialog.choose(broken)
    await expect(root.getByRole('alert')).toHaveText(
      'Arquivo muito grande. O tamanho máximo permitido é 50MB.',
    )
    await app.checkAccessibility()

    await dialog.choose(await writeWorkbook(join(folder, 'vazio.xlsx'), { Hospedeiros: [HOST_HEADERS] }))
    await expect(root.getByText('O arquivo não tem nenhuma linha de dados')).toBeVisible()
    await expect(button('Importar')).toBeDisabled()
    await button('Trocar arquivo').click()
  })

  const faulty = await writeWorkbook(join(folder, 'campanha.xlsx'), {
    Hospedeiros: [
      HOST_HEADERS,
      host('A1'),
      host('A2', { town: 'Campnas' }),
      host('A3', { sex: '40g', weight: null }),
      host('A4', { date: '28/12/2017 ou 31/12/2017' }),
      ...Array.from({ length: 600 }, (_, index) => host(`B${index}`, { sex: 'fem. lact.' })),
      ...Array.from({ length: 12 }, (_, index) => host(`C${index}`, { weight: 'leve' })),
    ],
    Amostras: [
      SAMPLE_HEADERS,
      ['A1', 'S1', 'Sangue'],
      ['A4', 'S4', 'Soro'],
      ['C0', 'S5', 'Soro'],
      ['Z9', 'S9', 'Soro'],
    ],
  })
  const original = readFileSync(faulty)

  await test.step('problems are grouped by cause, with whole rows, and only those in view are drawn', async () => {
    await app.dropFile(root.getByRole('group', { name: 'Arquivo a importar' }), faulty)
    await dialog.expectCounts({ Recusados: '616', Ignorados: '2' })
    await expect(button('Importar')).toBeDisabled()
    await expect(cause('Sexo: valor fora da lista')).toContainText('601')
    await expect(cause('recusado pelo banco de dados')).toBeVisible()
    const grid = root.getByRole('grid')
    await expect(grid.getByRole('row').nth(1)).toHaveText('4A3INSTDesmodus rotundusSPCampinas40g15/03/2024')
    expect(await grid.getByRole('row').count()).toBeLessThan(40)
    await app.screenshot('import-problems')
    await app.checkAccessibility()
    await page.emulateMedia({ colorScheme: 'dark' })
    await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', 'dark')
    await app.screenshot('import-problems-dark')
    await app.checkAccessibility()
    await page.emulateMedia({ colorScheme: 'light' })
    await grid.press('End')
    await expect(grid.getByRole('row', { selected: true })).toContainText('B599')
  })

  await test.step('all cells like one, a slipped value, a suggestion and a text kept in the notes', async () => {
    await root.getByRole('radio', { name: 'Nas 600 iguais a "fem. lact."' }).check()
    await newValue.fill('Fêmea')
    await button('Corrigir').click()
    await dialog.expectCounts({ Recusados: '16' })

    const grid = root.getByRole('grid')
    await cause('Sexo: valor fora da lista').click()
    await grid.press('ArrowRight')
    await expect(newValue).toHaveAccessibleName('Novo valor de Hospedeiros!G4 (Peso (g))')
    await expect(button('Importar só as linhas válidas')).toBeEnabled()
    await grid.press('Enter')
    await page.keyboard.type('40')
    await page.keyboard.press('Enter')
    await expect(grid.getByRole('row').nth(1)).toContainText('40g40')
    await expect(button('Importar só as linhas válidas')).toBeEnabled()
    await newValue.fill('M')
    await button('Corrigir').click()
    await dialog.expectCounts({ Recusados: '15' })

    await cause('Município').click()
    await button('Usar Campinas').click()
    await dialog.expectCounts({ Recusados: '14' })
    await button(/^Desfazer a última correção/).click()
    await dialog.expectCounts({ Recusados: '15' })
    await button('Usar Campinas').click()
    await dialog.expectCounts({ Recusados: '14' })

    await cause('Data de captura').click()
    await button('Deixar em branco e guardar o texto nas observações').click()
    await dialog.expectCounts({ Recusados: '13', Ignorados: '1' })
  })

  await test.step('closing asks before the fixes are lost', async () => {
    await button('Fechar').click()
    await expect(page.getByRole('dialog', { name: 'Sair desta importação?' })).toBeVisible()
    await page.keyboard.press('Escape')
    await expect(page.getByRole('dialog', { name: 'Sair desta importação?' })).toBeHidden()
    await expect(button('Importar')).toBeDisabled()
  })

  const refused = join(folder, 'recusadas.xlsx')
  await test.step('only the valid rows are imported, and the rest saved', async () => {
    await button('Importar só as linhas válidas').click()
    await expect(dialog.result).toContainText('Importação concluída com erros')
    await expect(dialog.result).toContainText('parcialmente concluída')
    const hosts = dialog.result.getByRole('region', { name: 'Hospedeiros' })
    await expect(hosts).toContainText('604 criados')
    await expect(hosts.getByRole('listitem')).toHaveCount(10)
    await expect(hosts.getByRole('listitem').first()).toContainText('Hospedeiros!G606: ')
    await expect(hosts).toContainText('... e mais 2 erros')
    await expect(dialog.result).toContainText('13 erros, 1 ignorado.')
    await expect(dialog.result.getByRole('region', { name: 'Amostras' })).toContainText('1 erro1 ignorado')
    await app.screenshot('import-result')
    await app.checkAccessibility()
    await app.answerSaveDialog(refused)
    await button('Salvar linhas recusadas').click()
    await expect(page.getByText('Arquivo salvo: recusadas.xlsx')).toBeVisible()
    expect(readFileSync(faulty).equals(original)).toBe(true)

    const [slipped] = await app.call('hosts.search', { search: 'A3' })
    expect(slipped).toMatchObject({ sex: 'M', measurement_value_weight: 40 })
    const [undated] = await app.call('hosts.search', { search: 'A4' })
    expect(undated).toMatchObject({
      event_date: null,
      notes: expect.stringContaining('28/12/2017 ou 31/12/2017'),
    })
  })

  await test.step('the refused rows import again', async () => {
    await button('Importar outro arquivo').click()
    await dialog.choose(refused)
    // The repairs made so far were saved with the mapping, which is shown first.
    await button('Conferir os dados').click()
    await dialog.expectCounts({ Recusados: '13', Ignorados: '1' })
    await root.getByRole('radio', { name: 'Nas 12 iguais a "leve"' }).check()
    await newValue.fill('12,5')
    await button('Corrigir').click()
    await dialog.expectCounts({ Recusados: '1' })
    await expect(newValue).toHaveValue('Z9')
    await newValue.fill('A2')
    await button('Corrigir').click()
    await dialog.expectCounts({ Novos: '14', Recusados: '0' })
    await dialog.importCleanly()
    await expect(page.getByText('de 4 registros')).toBeVisible()
    await expect.poll(() => sheetWorkerPid(app)).toBeUndefined()
  })

  await test.step('updates show before and after, and a conflict waits for its decision, which outlasts a fix', async () => {
    const rows = [
      host('A1', { weight: '33' }),
      host('A2', { species: 'Artibeus lituratus' }),
      host('B0'),
      host('N1', { weight: 'leve' }),
      host('N2'),
    ]
    await dialog.open()
    await dialog.choose(
      await writeWorkbook(join(folder, 'revisao.xlsx'), { Hospedeiros: [HOST_HEADERS, ...rows] }),
    )
    await button('Recomeçar do zero').click()
    await button('Conferir os dados').click()
    await dialog.expectCounts({ Novos: '1', Atualizados: '1', 'Em conflito': '1', 'Sem alteração': '1' })
    await root.getByRole('tab', { name: 'Conflitos' }).click()
    const changes = root.getByRole('region', { name: 'Antes e depois' })
    await expect(changes).toContainText('Desmodus rotundusArtibeus lituratus')
    await app.screenshot('import-conflicts')
    await app.checkAccessibility()
    await button('Usar a planilha').click()
    await dialog.expectCounts({ Atualizados: '2', 'Em conflito': '0' })
    await root.getByRole('tab', { name: 'Problemas' }).click()
    await newValue.fill('30')
    await button('Corrigir').click()
    await dialog.expectCounts({ Novos: '2', Atualizados: '2', 'Em conflito': '0' })
    await root.getByRole('tab', { name: 'Atualizações' }).click()
    await expect(changes.getByRole('row', { name: /Peso/ })).toContainText('3033')
    await dialog.importCleanly()
  })

  await test.step('undoing restores and removes, and keeps what was edited since', async () => {
    const [edited] = await app.call('hosts.search', { search: 'N2' })
    await app.call('hosts.save', { id: edited.id, version: edited.version, values: { notes: 'Conferido' } })
    await dialog.open()
    await button('Histórico de importações').click()
    const entry = root.getByRole('row', { name: /revisao\.xlsx/ })
    await expect(entry).toContainText('Novos: 2 · Atualizados: 2 · Sem alteração: 1')
    await expect(entry).toContainText('Ana Administradora')
    await app.screenshot('import-history')
    await app.checkAccessibility()
    await entry.getByRole('button', { name: 'Desfazer' }).click()
    await page.getByRole('button', { name: 'Desfazer a importação' }).click()
    await expect(root.getByRole('row', { name: /^Hospedeiros/ })).toHaveText('Hospedeiros121')
    await expect(root.getByRole('region', { name: 'Registros mantidos' })).toContainText(
      edited.catalog_number,
    )
    await app.screenshot('import-undone')
    await app.checkAccessibility()
    expect(await app.call('hosts.search', { search: 'N1' })).toEqual([])
    expect(await app.call('hosts.search', { search: 'A2' })).toMatchObject([
      { scientific_name: 'Desmodus rotundus' },
    ])
    await button('Voltar ao histórico').click()
    await expect(entry).toContainText('Desfeita')
    await app.screenshot('import-history-undone')
    await entry.getByRole('button', { name: 'Refazer' }).click()
    await page.getByRole('button', { name: 'Refazer a importação' }).click()
    await expect(root.getByRole('heading', { name: /^Importação refeita/ })).toBeVisible()
    await app.screenshot('import-redone')
    expect(await app.call('hosts.search', { search: 'N1' })).toHaveLength(1)
    await page.keyboard.press('Escape')
  })

  await test.step('a row that looks like a stored record is a question, beside a conflict', async () => {
    const rows = [[...host('A1', { weight: '35' }), 'Serra'], host('A2')]
    await dialog.open()
    await dialog.choose(
      await writeWorkbook(join(folder, 'projeto.xlsx'), {
        Hospedeiros: [[...HOST_HEADERS, 'Projeto'], ...rows],
      }),
    )
    await dialog.expectCounts({ 'Em conflito': '2' })
    await expect(button('Novo animal')).toBeVisible()
    await app.screenshot('import-question')
    await app.checkAccessibility()
    await button('Mesmo animal').click()
    await dialog.expectCounts({ Novos: '0', Atualizados: '1', 'Em conflito': '1' })
  })
})

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { PNG } from 'pngjs'
import { EXAMPLE_ACCOUNT } from '../../electron/domain/example.ts'
import { formatDate } from '../../electron/domain/parse/date.ts'
import { expect, reviewInThemes, test } from '../support/app.ts'
import { BASE_ACCOUNT, startTokenServer } from '../support/token-server.ts'

const SEARCH = 'Buscar por espécie, código, material...'

async function choose(page, field, option) {
  await page.getByRole('combobox', { name: field, exact: true }).click()
  await page.getByRole('option', { name: option }).first().click()
}

const switchTo = (page, group, label) =>
  page.getByRole('radiogroup', { name: group }).getByText(label).click()

async function openExample(app) {
  await app.openExample()
  await app.signIn(EXAMPLE_ACCOUNT)
  await app.goto('/registros')
  return app.page
}

test('a technician pages, sorts, filters, inspects, removes and restores records', async ({ app }) => {
  const page = await openExample(app)
  const table = page.getByRole('table', { name: 'Registros', exact: true })
  const paging = page.getByRole('navigation', { name: 'Paginação' })
  const summary = await app.call('records.summary', {})
  const list = async (filter) => (await app.call('records.list', { filter })).results

  await expect(paging).toContainText(`Mostrando 1 – 50 de ${summary.total} registros`)
  await expect(page.getByRole('group', { name: 'Concluídos' })).toContainText(String(summary.concluido))
  await reviewInThemes(app, 'records')

  await test.step('a sort goes back to the first page, and a page past the end to the last', async () => {
    const last = Math.ceil(summary.total / 50)
    await paging.getByRole('button', { name: 'Próxima' }).click()
    await expect(paging).toContainText('Mostrando 51 – 100')
    for (const direction of ['ascending', 'descending']) {
      await table.getByRole('button', { name: 'Data' }).click()
      await expect(table.getByRole('columnheader', { name: 'Data' })).toHaveAttribute('aria-sort', direction)
    }
    await expect(paging).toContainText(`Página 1 de ${last}`)
    await app.goto('/registros?page=999')
    await expect(paging).toContainText(`Página ${last} de ${last}`)
  })

  await test.step('filters narrow the rows and the cards', async () => {
    await choose(page, 'Status', 'Concluído')
    await expect(paging).toContainText(`de ${summary.concluido} registros`)
    await page.getByRole('button', { name: 'Filtros avançados' }).click()
    await choose(page, 'Resultado', 'Positivo')
    await expect(paging).toContainText(
      `de ${(await app.call('records.summary', { result: 'positivo' })).total} registros`,
    )
    await page.getByLabel('Data inicial').fill('31/02/2024')
    await page.keyboard.press('Enter')
    await expect(page.getByLabel('Data inicial')).toHaveAttribute('aria-invalid', 'true')
    await table
      .getByRole('button', { name: /^Expandir/ })
      .first()
      .click()
    await expect(table).toContainText('Workflow completo!')
    await reviewInThemes(app, 'records-filters')
    await page.getByRole('button', { name: 'Limpar filtros' }).click()
    await page.getByRole('button', { name: 'Filtros avançados' }).click()
    await page.getByPlaceholder(SEARCH).fill('nada disso existe')
    await expect(page.getByText('Nenhum registro encontrado')).toBeVisible()
    await app.screenshot('records-empty')
    await page.getByRole('button', { name: 'Mostrar tudo' }).click()
    await expect(page.getByPlaceholder(SEARCH)).toHaveValue('')
  })

  await test.step('cards, a selection and a narrow window', async () => {
    await switchTo(page, 'Modo de exibição', 'Cards')
    await expect(page.getByRole('article')).toHaveCount(50)
    await page.getByRole('checkbox').first().check()
    await expect(page.getByRole('toolbar', { name: 'Ações para a seleção' })).toContainText('1 selecionado')
    await choose(page, 'Ordenar por', 'Data, mais antigas primeiro')
    const [oldest] = (await app.call('records.list', { filter: {}, ordering: 'event_date' })).results
    await expect(page.getByRole('article').first()).toContainText(formatDate(oldest.event_date))
    await reviewInThemes(app, 'records-cards')
    await page.getByRole('button', { name: 'Limpar seleção' }).click()
    await switchTo(page, 'Modo de exibição', 'Tabela')
    await expect(table).toBeVisible()
    for (const width of [1280, 1200, 1093]) {
      await app.resize(width, 700)
      await page.waitForFunction((wanted) => window.innerWidth === wanted, width)
      expect((await page.getByRole('banner').boundingBox()).height, `the header at ${width}`).toBe(52)
    }
    await app.resize(1024, 700)
    await expect(table).toBeHidden()
    await expect(page.getByRole('article')).toHaveCount(50)
    await app.screenshot('records-compact')
    await app.resize(1366, 768)
  })

  await test.step('a filter with no field in the tab of hosts still shows, and can be removed', async () => {
    await app.goto('/registros?aba=sem-amostra&result=positivo&status=concluido')
    await page.getByRole('button', { name: 'Filtros avançados' }).click()
    await app.screenshot('records-host-filters')
    for (const label of ['Resultado: Positivo', 'Status: Concluído'])
      await page.getByRole('button', { name: `Remover o filtro ${label}` }).click()
    await expect(paging).toContainText(`de ${summary.sem_amostra} hospedeiros`)
    await page.getByRole('button', { name: 'Filtros avançados' }).click()
    await app.goto('/registros')
  })

  await test.step("someone else's record hides its people and takes a request", async () => {
    const theirs = (await list({ status: 'concluido' })).find((record) => !record.is_owner)
    await page.getByPlaceholder(SEARCH).fill(theirs.material_sample_id)
    await expect(paging).toContainText(/de 1 registro(?!s)/)
    await expect(table).toContainText('Oculto')
    await expect(table.getByRole('button', { name: /^(Editar|Remover)/ })).toHaveCount(0)
    await table.getByRole('button', { name: /^Solicitar informações/ }).click()
    const message = page.getByRole('textbox', { name: 'Mensagem' })
    await expect(message).toHaveValue(new RegExp(`${EXAMPLE_ACCOUNT.email}.*${theirs.material_sample_id}`))
    await reviewInThemes(app, 'records-request')
    await message.fill('  ')
    await expect(page.getByRole('button', { name: 'Enviar Solicitação' })).toBeDisabled()
    await message.fill('Ainda há material?')
    await page.getByRole('button', { name: 'Enviar Solicitação' }).click()
    await expect(page.getByText('Solicitação enviada com sucesso!')).toBeVisible()
    await expect(table.getByRole('button', { name: /^Solicitar informações/ })).toBeFocused()
  })

  await test.step('a removed record comes back from the bin, and its history tells of both', async () => {
    const [mine] = await list({ filtro_responsavel: 'minhas', status: 'concluido' })
    await page.getByPlaceholder(SEARCH).fill(mine.material_sample_id)
    await table.getByRole('button', { name: `Remover: ${mine.material_sample_id}` }).click()
    await page.getByRole('dialog').getByRole('button', { name: 'Remover' }).click()
    await expect(page.getByText('Registro removido com sucesso!')).toBeVisible()
    await expect(page.getByText('Nenhum registro encontrado')).toBeVisible()
    await switchTo(page, 'O que listar', 'Lixeira')
    const restore = page.getByRole('button', { name: `Restaurar ${mine.material_sample_id}` })
    await expect(restore).toBeVisible()
    await reviewInThemes(app, 'records-bin')
    await restore.click()
    await expect(page.getByText('A lixeira está vazia')).toBeVisible()

    await app.goto(`/registros?aba=sem-amostra`)
    await expect(paging).toContainText(`de ${summary.sem_amostra} hospedeiros`)
    await app.screenshot('records-hosts')
    await app.goto(`/registros?ids=${mine.id}&registro=${mine.id}`)
    const details = page.getByRole('dialog', { name: 'Detalhes do Registro' })
    await expect(details).toContainText(mine.recorded_by)
    await expect(details).toContainText('Workflow completo!')
    await reviewInThemes(app, 'records-details')
    await details.getByRole('tab', { name: 'Hospedeiro' }).click()
    await expect(details).toContainText(mine.catalog_number)
    await app.screenshot('records-details-host')
    await details.getByRole('tab', { name: 'Histórico' }).click()
    await expect(details.getByRole('listitem').nth(0)).toContainText('Restauração: Amostra')
    await expect(details.getByRole('listitem').nth(1)).toContainText(`Remoção: Amostra`)
    await expect(details.getByRole('listitem').nth(1)).toContainText(EXAMPLE_ACCOUNT.name)
    await reviewInThemes(app, 'records-history')
  })
})

test('a selection made over several searches is exported, printed and corrected', async ({ app }) => {
  const page = await openExample(app)
  const table = page.getByRole('table', { name: 'Registros', exact: true })
  const bar = page.getByRole('toolbar', { name: 'Ações para a seleção' })
  const dialog = page.getByRole('dialog')
  const { results } = await app.call('records.list', {
    filter: { filtro_responsavel: 'minhas', status: 'concluido' },
  })
  const chosen = [results[0], results.find(({ host_id }) => host_id !== results[0].host_id)]

  for (const { material_sample_id: id } of chosen) {
    await page.getByPlaceholder(SEARCH).fill(id)
    await expect(table.getByRole('checkbox', { name: /^Selecionar BIONABIO/ })).toHaveCount(1)
    await table.getByRole('checkbox', { name: `Selecionar ${id}` }).check()
  }
  await expect(bar).toContainText('2 selecionados (1 fora desta página)')
  await app.screenshot('records-selection')

  await bar.getByRole('button', { name: 'Exportar seleção' }).click()
  await expect(dialog).toContainText('2 hospedeiros · 2 amostras')
  await page.keyboard.press('Escape')
  await bar.getByRole('button', { name: 'Imprimir seleção' }).click()
  await page.getByRole('menuitem', { name: 'Lista de retirada…' }).click()
  await dialog.getByRole('button', { name: 'Salvar em PDF' }).waitFor()
  await page.keyboard.press('Escape')
  await expect(bar.getByRole('button', { name: 'Imprimir seleção' })).toBeFocused()

  await bar.getByRole('button', { name: 'Corrigir espécie' }).click()
  await dialog.getByLabel('Espécie correta').fill('Artibeus litu')
  await page.getByRole('option', { name: /Artibeus lituratus/ }).click()
  await dialog.getByRole('button', { name: 'Corrigir espécie' }).click()
  await expect(table).toContainText('Artibeus lituratus')
  await expect(bar).toBeHidden()

  await table.getByRole('button', { name: /^Editar:/ }).click()
  await expect(dialog).toContainText(`${chosen[1].material_sample_id} · Artibeus lituratus`)
  await dialog.getByRole('button', { name: 'Concluir Edição' }).click()
  await expect(dialog).toBeHidden()

  const [organ] = (await app.call('records.list', { filter: { material_sample: 'orgao' } })).results
  await page.getByPlaceholder(SEARCH).fill(organ.material_sample_id)
  await expect(table).toContainText(`Órgão: ${organ.body_part}`)
  await app.goto('/registros?result=positivo&vista=cards')
  await expect(page.getByRole('article').first()).toContainText('Positivo')
  await expect(page.getByRole('radio', { name: 'Hospedeiros sem amostra', exact: true })).toBeAttached()
  await app.screenshot('records-positive-cards')
})

test('the map leads to its records, and a table of prevalence saves its figure and leads to its own', async ({
  app,
}) => {
  const page = await openExample(app)
  const summary = await app.call('records.summary', {})

  await switchTo(page, 'Modo de exibição', 'Mapa')
  const map = page.getByRole('region', { name: 'Mapa dos registros' })
  const clusters = map.getByRole('button', { name: /neste ponto/ })
  await expect(clusters.first()).toBeVisible()
  await expect(map.locator('path')).toHaveCount(27)
  const counts = (await clusters.allInnerTexts()).map(Number)
  expect(counts.reduce((sum, count) => sum + count)).toBe(summary.total + summary.sem_amostra)
  await reviewInThemes(app, 'records-map')
  for (let step = 0; step < 4; step++) await map.getByRole('button', { name: 'Aproximar' }).click()
  await expect.poll(async () => (await clusters.allInnerTexts()).map(Number)).not.toEqual(counts)
  await page.getByRole('button', { name: 'Ver todo o Brasil' }).click()
  await expect.poll(async () => (await clusters.allInnerTexts()).map(Number)).toEqual(counts)
  await clusters.first().press('Enter')
  await expect(page.getByText('Área escolhida no mapa')).toBeVisible()
  const bbox = new URLSearchParams(page.url().split('?')[1]).get('bbox')
  const inArea = await app.call('records.summary', { bbox })
  expect(inArea.total + inArea.sem_amostra).toBe(counts[0])
  await expect(page.getByRole('navigation', { name: 'Paginação' })).toContainText(
    `de ${inArea.total} registros`,
  )

  await page.getByRole('link', { name: 'Painel' }).click()
  const totals = page.getByRole('region', { name: 'Totais' })
  await expect(totals).toContainText('Conta animais')
  await expect(page.locator('.recharts-surface')).toHaveCount(6)
  await reviewInThemes(app, 'surveillance')
  await switchTo(page, 'O que contar', 'Testes')
  await expect(totals).toContainText('Conta testes')

  await switchTo(page, 'O que ver', 'Tabela de prevalência')
  await choose(page, 'Linhas', 'Espécie hospedeira')
  const title = 'Detecção direta em animais de vida livre'
  await expect(page.getByRole('heading', { name: 'Sorologia em animais de vida livre' })).toBeVisible()
  await expect(page.getByRole('heading', { name: 'Detecção direta em animais de cativeiro' })).toBeVisible()
  const row = page
    .getByRole('group', { name: title, exact: true })
    .getByRole('row', { name: /^Desmodus rotundus/ })
  await expect(row).toBeVisible()
  await app.checkAccessibility()

  await page.getByRole('button', { name: `Salvar: ${title}` }).click()
  await switchTo(page, 'Idioma', 'Inglês')
  async function save(format, label) {
    const path = join(app.folder, `figura.${format}`)
    await app.answerSaveDialog(path)
    await page.getByRole('button', { name: label, exact: true }).press('Enter')
    await expect(page.getByText(`Arquivo salvo: figura.${format}`)).toBeVisible()
    return readFileSync(path)
  }
  const { results } = await app.call('records.prevalence', { by: 'species', unit: 'test' })
  const bat = results.find(({ species }) => species === 'Desmodus rotundus')
  const png = await save('png', 'PNG (300 dpi)')
  const { data, width } = PNG.sync.read(png)
  expect([width, png.readUInt32BE(png.indexOf('pHYs') + 4)]).toEqual([2008, 11_811])
  expect(data.includes(Buffer.from('0072b2ff', 'hex')), 'the intervals are drawn').toBe(true)
  const svg = String(await save('svg', 'SVG (vetorial)'))
  for (const part of [
    `${bat.positive}/${bat.tested}`,
    'xml:space="preserve"',
    'font-style="italic">Desmodus',
    '95% CI',
  ])
    expect(svg).toContain(part)
  expect(String(await save('txt', 'Salvar legenda'))).toContain('The unit is the test')
  expect(String(await save('csv', 'CSV'))).toContain(`"Desmodus rotundus",${bat.positive},${bat.tested}`)
  await page.keyboard.press('Escape')

  await row.getByRole('link').last().click()
  const inCell = await app.call('records.summary', { scientific_name: bat.species, detection: 'direct' })
  await expect(page.getByRole('navigation', { name: 'Paginação' })).toContainText(
    `de ${inCell.total} registros`,
  )
})

test('on a base server the list works without the extras, and recovers from an error', async ({ app }) => {
  const rows = [
    {
      id: 1,
      catalog_number: 'X-1',
      scientific_name: 'Ara ararauna',
      recorded_by: 'Ana Lima',
      total_diagnosticos: 1,
    },
    {
      id: 2,
      catalog_number: 'X-2',
      vernacular_name: 'N/A',
      recorded_by: 'Bia Secreta',
      tags: ['a', 'b', 'c', 'd', 'e'],
    },
  ]
  const server = await startTokenServer({
    '/api/registros/': () => [500, {}],
    '/api/registros/1/': () => [403, {}],
    '/api/accounts/request-info/': () => [500, {}],
  })
  server.account.name = 'Ana Lima'
  await app.connectTo(server.url)
  await app.signIn(BASE_ACCOUNT)
  const { page } = app

  await expect(page.getByRole('alert').filter({ hasText: 'Erro ao carregar dados' })).toContainText(
    'Erro interno do servidor',
  )
  server.routes['/api/registros/'] = () => [200, rows]
  await page.getByRole('button', { name: 'Tentar novamente' }).click()
  await expect(page.getByText('Mostrando 1 – 2 de 2 registros')).toBeVisible()
  await expect(page.getByRole('row', { name: /Espécie não identificada/ })).toContainText('Oculto')
  await expect(page.getByRole('main')).not.toContainText(/Secreta|Lixeira/)
  await expect(page.getByRole('link', { name: 'Painel' })).toHaveCount(0)

  await page.getByRole('button', { name: 'Filtros avançados' }).click()
  await choose(page, 'Espécie', 'Ara ararauna')
  await expect(page.getByRole('combobox', { name: 'Patógeno' })).toHaveCount(0)
  await page.getByRole('button', { name: 'Limpar filtros' }).click()
  await app.screenshot('records-base-server')

  await page.getByRole('button', { name: 'Ver detalhes: X-1' }).click()
  await expect(page.getByRole('dialog')).toContainText('Ana Lima')
  await page.keyboard.press('Escape')
  await page.getByRole('button', { name: 'Remover: X-1' }).click()
  await page.getByRole('dialog').getByRole('button', { name: 'Remover' }).click()
  await expect(
    page.getByText('Erro ao remover registro: Você não tem permissão para deletar este registro.'),
  ).toBeVisible()
  await page.getByRole('button', { name: 'Solicitar informações: X-2' }).click()
  await page.getByRole('button', { name: 'Enviar Solicitação' }).click()
  await expect(page.getByText('Erro ao enviar solicitação: Erro interno do servidor')).toBeVisible()
  await page.getByRole('button', { name: 'Cancelar' }).click()

  await switchTo(page, 'Modo de exibição', 'Cards')
  await expect(page.getByRole('article', { name: 'X-2' })).toContainText(/Responsável oculto.*abc\+2/)
  await choose(page, 'Responsável pelas amostras', 'Minhas amostras (1)')
  await expect(page.getByRole('article')).toHaveCount(1)
  await switchTo(page, 'Modo de exibição', 'Mapa')
  await expect(page.getByText('Funcionalidade em desenvolvimento')).toBeVisible()
  await server.close()
})

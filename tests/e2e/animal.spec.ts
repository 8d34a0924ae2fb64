import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { EXAMPLE_ACCOUNT } from '../../electron/domain/example.ts'
import { expect, reviewInThemes, test } from '../support/app.ts'
import { fill } from '../support/deposit-forms.ts'

async function resize(app, width, height) {
  await app.resize(width, height)
  await app.page.waitForFunction((wanted) => window.innerWidth === wanted, width)
}

test("the list leads to an animal's page, which is edited, added to and printed", async ({ app }) => {
  await app.openExample()
  await app.signIn(EXAMPLE_ACCOUNT)
  const { page } = app
  const button = (name, scope = page) => scope.getByRole('button', { name, exact: true })
  const table = page.getByRole('table', { name: 'Registros', exact: true })
  const rows = table.locator('[data-row]')
  const search = page.getByRole('searchbox')

  await test.step('the list fits a small window and cuts no name in a large one', async () => {
    await expect(rows).toHaveCount(50)
    await app.screenshot('list-1366')
    await resize(app, 1024, 700)
    const [card, pager] = [
      page.getByRole('article').first(),
      page.getByRole('navigation', { name: 'Paginação' }),
    ]
    await card.waitFor()
    await app.screenshot('list-1024')
    expect((await page.getByRole('banner').boundingBox()).height).toBe(52)
    expect((await card.boundingBox()).y + (await pager.boundingBox()).height).toBeLessThan(350)
    await resize(app, 1920, 1080)
    await expect(rows).toHaveCount(50)
    await app.screenshot('list-1920')
    const cut = (all) => all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.textContent)
    expect(await rows.locator('td :is(span, em, strong)').evaluateAll(cut)).toEqual([])
    await resize(app, 1366, 768)
  })

  await test.step('a column is added and a filter saved', async () => {
    await app.goto('/registros?result=inconclusivo')
    await expect(rows.first()).toContainText('Inconclusivo')
    await button('Colunas').click()
    await page.getByRole('checkbox', { name: 'Projeto' }).check()
    await app.screenshot('list-columns')
    await page.keyboard.press('Escape')
    await button('Filtros salvos').click()
    await page.getByLabel('Nome para o filtro atual').fill('Repetir')
    await page.keyboard.press('Enter')
    await button('Limpar filtros').click()
    await button('Filtros salvos').click()
    await button('Repetir').waitFor()
    await app.screenshot('list-saved-filters')
    await button('Repetir').click()
    await expect(page.getByRole('group', { name: 'Filtros em uso' })).toContainText('Inconclusivo')
  })

  const { results } = await app.call('records.list', { filter: { search: 'FIC-1004' } })
  const { captures } = await app.call('records.animal', { uuid: results[0].host_uuid })
  const index = captures.findIndex(
    ({ host, samples }) => host.is_owner && samples.some((it) => it.aliquots.length),
  )
  const { sample, aliquots } = captures[index].samples.find((it) => it.aliquots.length > 0)
  const capture = page.getByRole('region', { name: new RegExp(`^Captura ${index + 1} `) })

  await test.step('the keys open a row, and the way back finds the list as it was', async () => {
    await app.goto('/registros?search=FIC-1004')
    await expect(rows).toHaveCount(results.length)
    await search.focus()
    for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key)
    await expect(page).toHaveURL(new RegExp(`#/animal/${results[1].host_uuid}`))
    await expect(page.getByRole('region', { name: /^Captura / })).toHaveCount(captures.length)
    await expect(page.getByRole('img', { name: 'Mapa das capturas' })).toBeVisible()
    await reviewInThemes(app, 'animal')
    await page.getByRole('link', { name: 'Voltar à lista' }).click()
    await expect(search).toHaveValue('FIC-1004')
    await expect(rows.nth(1)).toBeFocused()
    await expect(table.getByRole('columnheader', { name: 'Projeto' })).toBeVisible()
    await rows.first().getByRole('cell').nth(2).click()
    await expect(page).toHaveURL(new RegExp(`#/animal/${results[0].host_uuid}`))
  })

  await test.step('a scan marks its tube, and the page is edited and added to in place', async () => {
    await page.getByRole('heading', { level: 1 }).click()
    await page.keyboard.type(`${aliquots[0].tube_id}\n`)
    const panel = page.getByRole('region', { name: sample.material_sample_id, exact: true })
    await expect(panel.getByRole('row', { name: /Tubo lido/ })).toBeInViewport()
    await app.screenshot('animal-scanned')

    await button('Editar captura', capture).click()
    await capture.getByLabel('Peso (g)').fill('33,25')
    await app.screenshot('animal-editing')
    await page.keyboard.press('Control+Enter')
    await expect(page.getByRole('row', { name: /^Peso/ })).toContainText('33,25')

    await button('Adicionar ou editar tubos', panel).click()
    await button('Repetir a última').click()
    await button('Salvar (1)').click()
    await expect(panel.getByRole('heading', { name: `Tubos (${aliquots.length + 1})` })).toBeVisible()

    await button('Adicionar teste', panel).click()
    await button('Cancelar', panel).click()
    await expect(button('Adicionar teste', panel)).toBeFocused()
    await page.getByRole('table', { name: 'Testes' }).first().scrollIntoViewIfNeeded()
    await app.screenshot('animal-tests')

    await capture.getByText(/^Histórico/).click()
    await expect(capture.getByRole('list', { name: 'Histórico' })).toContainText('33,25')
    await resize(app, 1024, 700)
    await app.screenshot('animal-1024')
    await resize(app, 1366, 768)

    await button('Nova recaptura').click()
    const form = page.getByRole('group', { name: 'Nova recaptura' })
    await expect(form.getByLabel('Anilha ou microchip')).toHaveValue('FIC-1004')
    await fill(form, {
      // It has lost its band, so only the link joins it to the others.
      individual_mark: '',
      other_catalog_numbers: 'REC-1',
      state_province: 'SP',
      municipality: 'Campinas',
      locality: 'Conhecido',
      event_date: '01/02/2025',
      vitality: 'Vivo',
    })
    await form.getByRole('checkbox', { name: /^Solto/ }).check()
    await button('Salvar Hospedeiro').click()
    await expect(page.getByRole('region', { name: /^Captura / })).toHaveCount(captures.length + 1)
  })

  await test.step('the sheet is saved as a PDF', async () => {
    const path = join(app.folder, 'ficha.pdf')
    await app.answerSaveDialog(path)
    await button('Imprimir ficha').click()
    await page.getByRole('menuitem', { name: 'Salvar em PDF…' }).click()
    await expect(page.getByText('Arquivo salvo: ficha.pdf')).toBeVisible()
    const text = execFileSync('pdftotext', ['-layout', path, '-'], { encoding: 'utf8' })
    for (const part of ['FIC-1004', '33,25', 'REC-1', sample.material_sample_id]) expect(text).toContain(part)
  })

  await test.step('the next person gets none of these choices', async () => {
    const email = 'bia@exemplo.test'
    const { temporary_password } = await app.call('users.create', { name: 'Bia Fictícia', email })
    await app.signOut()
    await app.signIn({ email, password: temporary_password })
    await app.call('password.change', { old_password: temporary_password, new_password: 'Outra@Senha2024' })
    await expect(rows).toHaveCount(50)
    await expect(search).toHaveValue('')
    await button('Filtros salvos').click()
    await expect(page.getByText('Nenhum filtro salvo.')).toBeVisible()
    await expect(table.getByRole('columnheader', { name: 'Projeto' })).toHaveCount(0)
  })
})

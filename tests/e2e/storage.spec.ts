import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { EXAMPLE_ACCOUNT } from '../../electron/domain/example.ts'
import { formatDate, today } from '../../electron/domain/parse/date.ts'
import { expect, test } from '../support/app.ts'
import { sheetsOf } from '../support/exports.ts'
import { decode } from '../support/printed-labels.ts'

test('a box is found, labelled and checked, and the tubes of a failure are listed', async ({ app }) => {
  await app.openExample()
  await app.signIn(EXAMPLE_ACCOUNT)
  const { page } = app
  const button = (name) => page.getByRole('button', { name, exact: true })
  const link = (name) => page.getByRole('link', { name })
  const menu = async (name, item) => {
    await button(name).click()
    await page.getByRole('menuitem', { name: item }).click()
  }
  const scan = async (code) => {
    await page.getByLabel('Código do tubo').fill(code)
    await page.keyboard.press('Enter')
  }
  const save = async (name, action) => {
    await app.answerSaveDialog(join(app.folder, name))
    await action()
    await expect(page.getByText(`Arquivo salvo: ${name}`)).toBeVisible({ timeout: 60_000 })
    return join(app.folder, name)
  }
  const codesIn = (pdf) =>
    execFileSync('pdftotext', ['-raw', pdf, '-'], { encoding: 'utf8' })
      .replace(/\s/g, '')
      .match(/BIONABIO-\w{4}-\d{6}-Sample-\d{3}-A\d/g)

  const box = { freezer: 'Freezer 9', rack: null, box: 'Soroteca' }
  const tubes = (
    await app.call('tubes.page', { freezer: 'Freezer 1', filtro_responsavel: 'minhas' })
  ).results.slice(0, 4)
  const codes = tubes.map(({ code }) => code)
  await app.call('tubes.saveBox', { ...box, rows: 9, columns: 9 })
  for (const [index, { id }] of tubes.entries())
    await app.call('tubes.act', { id, action: 'place', ...box, box_position: `A${index + 1}` })

  await test.step('a search finds the box, whose label opens it and whose map names its tubes', async () => {
    await app.goto('/registros?search=soroteca')
    await link('Freezer 9 › Soroteca').click()
    await scan(codes[0])
    await expect(page.getByText(`${codes[0]} é desta caixa: posição A1.`)).toBeVisible()
    expect(codesIn(await save('mapa.pdf', () => menu('Imprimir', 'Mapa em PDF…')))).toEqual(codes)
    await menu('Imprimir', 'Etiqueta da caixa…')
    await save('caixa.pdf', () => button('Salvar em PDF').click())
    await app.screenshot('box-label')
    await button('Fechar').last().click()
    const [[label]] = await decode(app.folder, 'caixa')
    await link(/^MOR-1/).click()
    await page.getByRole('heading', { name: /MOR-1/ }).waitFor()
    await scan(label)
    await expect(page.getByRole('heading', { name: 'Freezer 9 › Soroteca' })).toBeVisible()
  })

  await test.step('an inventory shows each finding, and settles it', async () => {
    await link('Conferir').click()
    await page.getByRole('heading', { name: 'Leia o tubo de A1' }).waitFor()
    for (const code of [codes[0], codes[2], codes[1]]) await scan(code)
    await button('Posição vazia').click()
    await scan('SEM-ETIQUETA')
    await expect(page.getByRole('group', { name: 'Achados' })).toHaveText(
      'No lugar: 1Fora do lugar: 2Faltando: 1Desconhecido: 1Por ler: 0',
    )
    await app.screenshot('inventory')
    await app.checkAccessibility()
    await button('Concluir').click()
    await expect(button('Registrar a conferência')).toBeDisabled()
    await button('Nos demais, vale o que foi lido').click()
    await app.screenshot('inventory-findings')
    await button('Registrar a conferência').click()
    await expect(page.getByText(/^Conferida em .*, com 1 pendência$/)).toBeVisible()
    await expect(button(`A2: ${codes[2]}`)).toBeVisible()
    await expect(button('A4: livre')).toBeVisible()
    await app.screenshot('box-checked')
  })

  await test.step('a failure marks the tube that has left too, and the list gives exactly the chosen tubes', async () => {
    await app.goto('/armazenamento/freezers?freezer=Freezer+9')
    await expect(page.getByText('78 livres')).toBeVisible()
    await button('Registrar falha').click()
    for (const label of [/^Início/, /^Fim/]) await page.getByLabel(label).fill(formatDate(today()))
    await page.getByLabel('Temperatura máxima').fill('4')
    await expect(page.getByText('4 tubos estavam neste freezer no período, contando 1')).toBeVisible()
    await app.screenshot('failure')
    await button('Registrar e marcar os tubos').click()
    await link(/^Freezer 1/).click()
    await app.screenshot('freezers')
    await page
      .getByRole('row', { name: /^Freezer 9/ })
      .getByRole('link', { name: '4 tubos' })
      .click()
    const picked = tubes[0].id > tubes[3].id ? [codes[0], codes[3]] : [codes[3], codes[0]]
    for (const code of picked) await page.getByLabel(`Selecionar ${code}`).check()
    await menu('Ações', 'Mover…')
    await expect(page.getByRole('dialog').getByRole('row')).toContainText(['Vai para', ...picked])
    await button('Cancelar').click()
    await app.screenshot('tube-list')
    const sheet = await save('tubos.xlsx', () => button('Exportar seleção').click())
    expect(
      (await sheetsOf(readFileSync(sheet))).Tubos.map((row) => row['Código da etiqueta']).sort(),
    ).toEqual([codes[0], codes[3]].sort())
    await menu('Imprimir seleção', 'Lista de retirada…')
    expect(codesIn(await save('retirada.pdf', () => button('Salvar em PDF').click()))).toEqual([
      codes[0],
      codes[3],
    ])
    await page.keyboard.press('Escape')
    expect(
      codesIn(await save('lista.pdf', () => menu('Imprimir a lista', 'Lista de tubos em PDF…'))).sort(),
    ).toEqual(codes.toSorted())
  })

  await test.step('thousands of labels show their progress, and can be cancelled', async () => {
    await button('Limpar filtros').click()
    await expect(page.getByText(/^Mostrando 1 – 50 de/)).toBeVisible()
    await menu('Imprimir a lista', 'Etiquetas…')
    await page.getByLabel('Cópias de cada').fill('10')
    const preview = page.getByAltText('Prévia da primeira página')
    await expect(preview).toHaveAttribute('src', /italic/)
    await page.getByRole('checkbox', { name: 'Espécie' }).uncheck()
    await expect(preview).not.toHaveAttribute('src', /italic/)
    await app.answerSaveDialog(join(app.folder, 'muitas.pdf'))
    await button('Salvar em PDF').click()
    await expect(page.getByText(/^\d+ de [\d.]{5,} etiquetas$/)).toBeVisible()
    await button('Cancelar').click()
    await expect(button('Salvar em PDF')).toBeEnabled()
    await app.screenshot('labels-lines')
    expect(existsSync(join(app.folder, 'muitas.pdf'))).toBe(false)
  })
})

import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { EXAMPLE_ACCOUNT } from '../../electron/domain/example.ts'
import { expect, test } from '../support/app.ts'
import { decode } from '../support/printed-labels.ts'

test('30 scanned tubes go out with their packing list in at most 15 clicks, and 10 come back', async ({
  app,
}) => {
  await app.openExample()
  await app.signIn(EXAMPLE_ACCOUNT)
  const { page } = app
  const button = (name) => page.getByRole('button', { name, exact: true })
  const link = (name) => page.getByRole('link', { name, exact: true })
  async function scan(code) {
    await page.keyboard.insertText(code)
    await page.keyboard.press('Enter')
  }
  const own = await app.call('tubes.list', { which: 'stored', filtro_responsavel: 'minhas' })
  const tubes = own
    .filter((tube) => tube.box_position && tube.remaining_ul >= 50 && !tube.sent_date)
    .slice(0, 30)
  const now = async ({ code }) => (await app.call('tubes.find', { code }))[0]
  await page.evaluate(() => {
    globalThis.clicks = 0
    addEventListener('mousedown', () => globalThis.clicks++, true)
  })

  await test.step('they are scanned, sent and listed', async () => {
    await link('Remessas').click()
    await link('Nova remessa').click()
    await expect(page.getByLabel('Código do tubo')).toBeFocused()
    for (const code of ['nenhum', tubes[0].code, ...tubes.map(({ code }) => code)]) await scan(code)
    await expect(page.getByText('30 tubos')).toBeVisible()
    await expect(
      page.getByRole('alert').filter({ hasText: 'nenhum: Nenhum tubo tem este código.' }),
    ).toBeVisible()
    await page.getByRole('combobox', { name: 'Destinatário' }).click()
    await page.getByRole('option', { name: 'Laboratório Fictício de Virologia' }).click()
    await page.getByLabel('Devolução prevista').click()
    await page.keyboard.insertText('01/06/2090')
    await app.screenshot('shipment-new')
    await app.checkAccessibility()
    await button('Enviar agora').click()
    await button('Documentos').click()
    await app.answerSaveDialog(join(app.folder, 'remessa.pdf'))
    await button('Salvar em PDF').click()
    await expect(page.getByText('Arquivo salvo: remessa.pdf')).toBeVisible({ timeout: 60_000 })
    const clicks = await page.evaluate(() => globalThis.clicks)
    expect(clicks).toBeGreaterThan(0)
    expect(clicks).toBeLessThanOrEqual(15)
    await page.keyboard.press('Escape')

    const text = execFileSync('pdftotext', [join(app.folder, 'remessa.pdf'), '-'], { encoding: 'utf8' })
    for (const part of ['Lista de conteúdo', 'Termo de empréstimo', 'Rua do Exemplo', '01/06/2090'])
      expect(text).toContain(part)
    const codes = (await decode(app.folder, 'remessa')).flat()
    expect(codes.filter((code) => !code.startsWith('REM-')).sort()).toEqual(
      tubes.map(({ code }) => code).sort(),
    )
    expect(await now(tubes[29])).toMatchObject({
      tube_status: 'enviado',
      box_position: null,
      remaining_ul: 0,
    })
  })

  await test.step('10 are scanned back in, with amount and condition', async () => {
    await link('Receber devolução').click()
    await expect(page.getByLabel('Código do tubo')).toBeFocused()
    for (const { code } of tubes.slice(0, 10)) await scan(code)
    await page.getByLabel(`Quantidade de ${tubes[9].code}`).fill('20 μL')
    await page.getByLabel(`Condição de ${tubes[9].code}`).selectOption('Descongelado')
    await app.screenshot('shipment-returns')
    await button('Registrar devolução de 10 tubos').click()
    await expect(page.getByText('30 tubos, 10 devolvidos')).toBeVisible()
    await expect(page.getByText('Devolvida em parte')).toBeVisible()
    await app.screenshot('shipment')
    await app.checkAccessibility()
    expect(await now(tubes[0])).toMatchObject({
      tube_status: 'armazenado',
      remaining_ul: tubes[0].remaining_ul,
    })
    expect(await now(tubes[9])).toMatchObject({ remaining_ul: 20, thaw_count: tubes[9].thaw_count + 1 })
  })

  await test.step('an approved request is a prepared shipment, which scans check', async () => {
    await app.goto('/remessas?solicitacoes')
    await button('Responder').click()
    await page
      .getByRole('checkbox', { name: /^Enviar / })
      .first()
      .uncheck()
    await app.screenshot('shipment-answer')
    await page.getByRole('button', { name: /^Aprovar/ }).click()
    await expect(page.getByText('Preparada', { exact: true })).toBeVisible()
    const { items } = await app.call('shipments.read', { uuid: page.url().split('/').at(-1) })
    await page.getByLabel('Código do tubo').focus()
    for (const { code } of [tubes[29], ...items]) await scan(code)
    await expect(page.getByText('O tubo não faz parte desta remessa.')).toBeVisible()
    await expect(page.getByText('Conferida', { exact: true })).toBeVisible()
    await app.screenshot('shipment-checked')
  })

  await test.step('a dispatch is cancelled, and a shipment is closed', async () => {
    async function change(item, confirmation) {
      await button('Alterar').click()
      await page.getByRole('menuitem', { name: item }).click()
      await page.getByRole('dialog').getByRole('button', { name: confirmation, exact: true }).click()
    }
    await button('Enviar').click()
    await change('Cancelar o envio…', 'Cancelar o envio')
    await button('Enviar').click()
    await change('Encerrar…', 'Encerrar')
    await expect(page.getByText('Encerrada', { exact: true })).toBeVisible()
  })
})

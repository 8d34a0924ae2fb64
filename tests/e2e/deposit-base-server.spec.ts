import { ADMIN, expect, test } from '../support/app.ts'
import { BIRD, RODENT } from '../support/deposit-animals.ts'
import { expectShown, fill, formOf, input, press } from '../support/deposit-forms.ts'
import { startProxy } from '../support/proxy.ts'

test('on a base server the whole deposit works, with the extras hidden', async ({ app, labServer }) => {
  await labServer.addUser(ADMIN)
  const proxy = await startProxy(labServer.url, { base: true })
  proxy.answer(/by_amostra/, 404, {})
  try {
    await app.connectTo(proxy.url)
    await app.signIn(ADMIN)
    const { page } = app
    await app.goto('/hospedeiro')
    const host = formOf(page, 'Hospedeiro')
    await fill(host, BIRD.host)
    for (const name of ['project', 'individual_mark', 'place_name', 'notes'])
      await expect(input(host, name)).toBeHidden()
    await expect(page.getByRole('link', { name: 'Corrida de testes' })).toBeHidden()

    const lift = proxy.answer(/^\/api\/hospedeiros\/$/, 400, { scientific_name: ['Espécie recusada.'] })
    await press(page, 'Salvar Hospedeiro')
    await expect(page.getByRole('alert', { name: 'Erros de validação' })).toContainText(
      'Espécie: Espécie recusada.',
    )
    await expect(input(host, 'scientific_name')).toBeFocused()
    lift()

    const slow = proxy.hold(/^\/api\/hospedeiros\/$/)
    await press(page, 'Salvar Hospedeiro')
    await slow.reached
    await fill(host, { ceua: 'digitado durante a espera' })
    slow.release()
    await fill(formOf(page, 'Amostra'), BIRD.sample)
    await expectShown(page.locator('form[aria-label="Hospedeiro"]'), { ceua: 'digitado durante a espera' })
    await press(page, 'Salvar Amostra')
    await fill(formOf(page, 'Alíquotas'), BIRD.aliquot)
    await press(page, 'Salvar (1)')

    const { inconclusive_reason, ...diagnosis } = RODENT.diagnosis
    await fill(formOf(page, 'Diagnóstico'), { target: 'Alíquota #1 · Congelamento -80°C', ...diagnosis })
    await expect(input(formOf(page, 'Diagnóstico'), 'ct')).toBeHidden()
    await press(page, 'Salvar Diagnóstico')
    await expect(page).toHaveURL(/#\/registros/)

    await app.goto('/hospedeiro?edit=1')
    const modal = page.getByRole('dialog', { name: 'Editar Registro' })
    await expect(modal.getByRole('tab')).toHaveText(['Alíquotas (1)', 'Diagnósticos (1)'])
    await fill(formOf(page, 'Alíquotas'), { storage_location: 'Freezer 9' })
    await press(modal, 'Salvar (1)')
    await press(modal, 'Editar')
    await fill(formOf(page, 'Diagnóstico'), { sample_attribute: 'Negativo' })
    await press(modal, 'Salvar Diagnóstico')
    await expect(modal.getByRole('row', { name: /Lyssavirus/ })).toContainText('Negativo')
    await expect(modal.getByRole('button', { name: 'Novo teste' })).toBeHidden()
    expect(proxy.requestsTo(/^\/api\/ext\/(?!capabilities)/).map(({ path }) => path)).toEqual([])
  } finally {
    await proxy.close()
  }
})

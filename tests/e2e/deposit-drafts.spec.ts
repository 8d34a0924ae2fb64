import { ADMIN, expect, test } from '../support/app.ts'
import { BAT, BIRD } from '../support/deposit-animals.ts'
import { expectShown, fill, formOf, input, press, seedRecord } from '../support/deposit-forms.ts'

const COLLEAGUE = { name: 'Beto Fictício', email: 'beto@exemplo.test', password: 'Tamandua#2026' }
const { sample_attribute, ct, agent_found, genbank_accession, preliminary_diagnosis, ...RUN } = BAT.diagnosis

/** Changing the password from elsewhere ends the person's other sign-ins. */
async function changePasswordElsewhere(url, { email, password }, next) {
  const post = async (path, body, headers = {}) => {
    const reply = await fetch(`${url}${path}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: JSON.stringify(body),
    })
    expect(reply.ok).toBe(true)
    return reply.json()
  }
  const { access } = await post('/api/token/', { email, password })
  const change = { old_password: password, new_password: next }
  await post('/api/accounts/change-password/', change, { authorization: `Bearer ${access}` })
}

test('every kind of draft outlives an expired sign-in, and comes back only to its author', async ({
  app,
  labServer,
}) => {
  await Promise.all([labServer.addUser(ADMIN), app.connectTo(labServer.url)])
  await labServer.addUser(COLLEAGUE)
  await app.signIn(ADMIN)
  const { page } = app
  const [one, gone] = [await seedRecord(app, 3), await seedRecord(app, 1)]
  const { materialSampleId } = one
  const tab = (name) => page.getByRole('tab', { name, exact: true })
  const tube = (number) => page.getByRole('row', { name: new RegExp(`^#${number} `) })
  const run = formOf(page, 'Corrida de testes')
  const codes = run.getByLabel('Código do tubo')
  const sample = { material_sample: 'Soro', recorded_by: 'Caio Fictício', event_date: '07/03/2024' }
  const diagnosis = { target: 'Alíquota #2', ct: '31,2', event_date: '20/03/2024' }

  async function resume(title) {
    await app.goto('/hospedeiro')
    await page.getByRole('button', { name: /^Rascunhos/ }).click()
    await press(page.getByRole('row', { name: title }), 'Retomar')
    await expect(page.getByRole('dialog', { name: 'Rascunhos' })).toBeHidden()
  }

  await test.step('five forms are left half typed', async () => {
    await app.goto(`/registros?edit=${gone.sample.id}`)
    await tab('Hospedeiro').click()
    await fill(formOf(page, 'Hospedeiro'), { project: 'Removido' })

    await app.goto(`/hospedeiro?hospedeiro=${one.host.id}&amostra=${one.sample.id}&aba=aliquotas`)
    await expect(page.getByRole('dialog')).toBeHidden()
    await fill(tube(1), { sample_size_value_volume: '200' })
    await press(page, '+ Adicionar Alíquota')
    await fill(tube(4), BIRD.aliquot)
    await tab('Diagnóstico').click()
    await fill(formOf(page, 'Diagnóstico'), diagnosis)
    await press(page, 'Outra amostra')
    await expectShown(formOf(page, 'Amostra'), { material_sample_id: '', event_date: '' })
    await fill(formOf(page, 'Amostra'), sample)

    await app.goto('/corrida')
    await fill(run, RUN)
    await codes.focus()
    const list = [3, 1, 9].map((number) => `${materialSampleId}-A${number}\r\n`).join('')
    await app.electron.evaluate(({ clipboard }, text) => clipboard.writeText(text), list)
    await page.keyboard.press('ControlOrMeta+V')
    await expect(run.getByText(/Nenhum tubo ou amostra tem o código ".*-A9"/)).toBeVisible()
    await fill(run.getByRole('row', { name: /^1 .*-A3/ }), { sample_attribute, ct })
    await codes.fill(`${materialSampleId}-A2`)
    await press(run, 'Registrar corrida')
    await expect(run.getByRole('alert').first()).toContainText('-A2" ainda não entrou na corrida')
    await expect(codes).toBeFocused()
    await page.keyboard.press('Enter')
    await expect(run.getByRole('row', { name: /^3 .*-A2/ })).toBeVisible()
    await press(run, 'Marcar os restantes como negativos')
    await press(run, 'Registrar corrida')
    await expect(page.getByText(/Data: 20\/03\/2024\. 1 código ficou de fora/)).toBeVisible()
  })

  const renewed = { ...ADMIN, password: 'Jaguatirica#2026' }
  await test.step('the sign-in expires in the middle of a save, and a colleague sees none of it', async () => {
    await app.call('records.delete', { kind: 'host', id: gone.host.id })
    await changePasswordElsewhere(labServer.url, ADMIN, renewed.password)
    await press(page, 'Registrar')
    await expect(page.getByText('Sessão expirada. Faça login novamente.')).toBeVisible()
    await app.signIn(COLLEAGUE)
    await app.goto('/hospedeiro')
    await press(page, 'Rascunhos')
    await expect(page.getByText('Nenhum rascunho')).toBeVisible()
    await page.keyboard.press('Escape')
    await app.signOut()
    await app.signIn(renewed)
  })

  await test.step('the draft of a removed record does not hold the tabs of another', async () => {
    await resume(/Correção do hospedeiro/)
    await expect(page.getByText('Erro ao carregar dados do registro').first()).toBeVisible()
    await app.goto(`/registros?edit=${one.sample.id}`)
    await tab('Amostra').click()
    await expect(tab('Amostra')).toHaveAttribute('aria-selected', 'true')
  })

  await test.step('each is resumed and saved', async () => {
    await resume(/Nova amostra de/)
    await expectShown(formOf(page, 'Amostra'), sample)
    await fill(formOf(page, 'Amostra'), { transport: 'Gelo seco' })
    await press(page, 'Salvar Amostra')
    await expect(tab('Alíquotas')).toHaveAttribute('aria-selected', 'true')
    await press(page, 'Outra amostra')
    await expectShown(formOf(page, 'Amostra'), { ...sample, material_sample: 'Selecione' })

    await resume(/Alíquotas de/)
    await expectShown(tube(1), { sample_size_value_volume: '200' })
    await expectShown(tube(4), BIRD.aliquot)
    await press(page, 'Salvar (2)')
    await expect(tab('Diagnóstico')).toHaveAttribute('aria-selected', 'true')
    await press(page, 'Retomar')
    await expectShown(formOf(page, 'Diagnóstico'), diagnosis)

    await resume(/Corrida de testes · PCR-01 · 3 tubos/)
    await expect(input(run.getByRole('row', { name: /^1 / }), 'ct')).toHaveValue(ct)
    await press(run, 'Registrar corrida')
    await press(page, 'Registrar')
    await expect(page).toHaveURL(/#\/registros/)
    const tests = await app.call('diagnoses.list', { materialSampleId })
    expect(tests.map((it) => `${it.aliquota_numero} ${it.sample_attribute}`).sort()).toEqual([
      '1 negativo',
      '2 negativo',
      '3 positivo',
    ])
    await app.goto('/hospedeiro')
    await expect(page.getByRole('button', { name: 'Rascunhos (2)' })).toBeVisible()
  })
})

import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ADMIN, expect, test } from '../support/app.ts'
import { BAT, BIRD } from '../support/deposit-animals.ts'
import { expectShown, fill, formOf, HOST, input, press, seedRecord } from '../support/deposit-forms.ts'

test('what was typed survives a dead server, a lock and a crash', async ({ app, labServer }) => {
  await labServer.addUser(ADMIN)
  await app.connectTo(labServer.url)
  await app.signIn(ADMIN)
  let { page } = app
  await app.goto('/hospedeiro')
  await fill(formOf(page, 'Hospedeiro'), { other_catalog_numbers: 'R-1', event_date: '31/02/2024' })
  await press(page, 'Salvar Rascunho')
  await expect(page.getByRole('button', { name: 'Rascunhos (1)' })).toBeVisible()
  await expect.poll(() => app.call('deposit.drafts')).toHaveLength(1)

  await app.goto('/registros')
  await expect(page.getByRole('heading', { name: 'Meus Registros' })).toBeVisible()
  await app.goto('/hospedeiro')
  await fill(formOf(page, 'Hospedeiro'), BIRD.host)
  await labServer.stop()
  await press(page, 'Salvar Hospedeiro')
  await expect(
    page.getByText(/^Erro ao salvar os dados do hospedeiro\. Não foi possível conectar/),
  ).toBeVisible()
  await labServer.start()

  await app.call('session.lock')
  await page.getByPlaceholder('Digite sua senha').fill(ADMIN.password)
  await page.keyboard.press('Enter')
  await expectShown(formOf(page, 'Hospedeiro'), BIRD.host)

  const drafts = join(app.dataFolder, 'drafts')
  await expect
    .poll(() =>
      readdirSync(drafts)
        .map((name) => readFileSync(join(drafts, name), 'utf8'))
        .join(),
    )
    .toContain('deixado_local')
  // On Windows, Playwright's own child is a shell, which the app would outlive.
  const pid = await app.electron.evaluate(() => process.pid)
  const closed = app.electron.waitForEvent('close')
  process.kill(pid, 'SIGKILL')
  await closed
  await app.launch()
  page = app.page
  await app.userMenu.waitFor()
  await app.goto('/hospedeiro')
  await expect(page.getByText('Novo hospedeiro · 009 · Turdus rufiventris')).toBeVisible()
  await press(page, 'Rascunhos (2)')
  await app.screenshot('deposit-drafts')
  await app.checkAccessibility()
  await press(page.getByRole('row', { name: /R-1.*No servidor/ }), 'Retomar')
  await expectShown(formOf(page, 'Hospedeiro'), { other_catalog_numbers: 'R-1', event_date: '31/02/2024' })
  await expect(page.getByRole('dialog')).toBeHidden()

  await press(page, 'Retomar')
  await expectShown(formOf(page, 'Hospedeiro'), BIRD.host)
  await press(page, 'Salvar Hospedeiro')
  await expect(page.getByRole('region', { name: 'Hospedeiro em uso' })).toContainText('-000001')
  await press(page, 'Rascunhos (1)')
  await press(page.getByRole('row', { name: /R-1/ }), 'Descartar')
  await press(page.getByRole('dialog', { name: 'Descartar rascunho' }), 'Descartar')
  await expect(page.getByText('Nenhum rascunho')).toBeVisible()
  expect(await app.call('deposit.drafts')).toEqual([])
})

test('records are corrected, tested in a run and retested, and nobody’s save is overwritten', async ({
  adminApp: app,
}) => {
  const { page } = app
  const [one, two, three] = [await seedRecord(app, 2), await seedRecord(app, 1), await seedRecord(app, 0)]
  const { materialSampleId } = one
  const modal = page.getByRole('dialog', { name: 'Editar Registro' })
  const tab = (name) => modal.getByRole('tab', { name, exact: true })
  const row = (number) => modal.getByRole('row', { name: new RegExp(`^#${number} `) })
  await app.goto(`/registros?edit=${one.sample.id}`)

  await test.step('a new aliquot does not overwrite one made meanwhile', async () => {
    await press(modal, 'Salvar Tudo')
    await expect(page.getByText('Nenhuma mudança detectada')).toBeVisible()
    await fill(row(1), { sample_size_value_volume: '200' })
    await expect(row(1)).toContainText('Modificada')
    await press(modal, '+ Adicionar Alíquota')
    await fill(row(3), BIRD.aliquot)
    await app.call('aliquots.save', {
      materialSampleId,
      values: { material_entity: 3, storage_location: 'De outra pessoa' },
    })
    await press(modal, 'Salvar (2)')
    await expect(page.getByText('Salvamento parcial: 1 sucesso(s), 1 erro(s)')).toBeVisible()
    await expect(modal.getByRole('alert')).toContainText('Alíquota #3 já existe para esta amostra')
    await press(modal, 'Mais dados da alíquota #1')
    await app.screenshot('deposit-modal-aliquots')
    await app.checkAccessibility()
    await press(modal, 'Usar o número 4')
    await press(modal, 'Salvar (1)')
    await expect(tab('Diagnósticos (0)')).toHaveAttribute('aria-selected', 'true')
    await expect(modal.getByText('Nenhum diagnóstico encontrado')).toBeVisible()
    expect(await app.call('aliquots.list', { materialSampleId })).toMatchObject([
      { sample_size_value_volume: 200 },
      {},
      { storage_location: 'De outra pessoa' },
      { storage_location: 'Freezer 1' },
    ])
  })

  await test.step('a stale save shows both versions', async () => {
    await tab('Hospedeiro').click()
    await fill(formOf(page, 'Hospedeiro'), { measurement_value_weight: '30', sex: 'Macho' })
    const theirs = { measurement_value_weight: 35, project: 'Cavernas' }
    await app.call('hosts.save', { id: one.host.id, version: one.host.version, values: theirs })
    await press(modal, 'Salvar Hospedeiro')
    const versions = page.getByRole('dialog', { name: 'Há duas versões deste registro' })
    await expect(versions.getByRole('row', { name: /Peso/ })).toContainText(/30.*35/)
    await page.keyboard.press('Escape')
    await expect(versions).toBeHidden()
    await press(modal, 'Salvar Hospedeiro')
    await versions.getByRole('radio', { name: '35' }).check()
    await app.screenshot('deposit-conflict')
    await press(versions, 'Salvar com estas escolhas')
    await expect
      .poll(() => app.call('hosts.read', { id: one.host.id }))
      .toMatchObject({ ...theirs, sex: 'M' })
    await tab('Amostra').click()
    await fill(formOf(page, 'Amostra'), { material_sample: 'Soro' })
    await tab('Hospedeiro').click()
    await fill(formOf(page, 'Hospedeiro'), { measurement_value_weight: '1.250' })
    await tab('Amostra').click()
    const question = page.getByRole('dialog', { name: 'Há alterações sem salvar' })
    await press(modal, 'Concluir Edição')
    await expect(question).toContainText('Falta salvar o que você digitou em "Correção d')
    await app.screenshot('deposit-finish')
    await press(question, 'Salvar e concluir')
    await expect(modal.getByText('Escreva 1250 ou 1,25,').first()).toBeVisible()
    await fill(formOf(page, 'Hospedeiro'), { measurement_value_weight: '36' })
    await press(modal, 'Concluir Edição')
    await press(question, 'Salvar e concluir')
    await expect(page.getByText('Amostra salva com sucesso!')).toBeVisible()
    await expect(modal).toBeHidden()
    expect(await app.call('hosts.read', { id: one.host.id })).toMatchObject({ measurement_value_weight: 36 })
    await expect(page.getByRole('table', { name: 'Registros' })).toContainText('Soro')
  })

  await test.step('one species for many hosts', async () => {
    for (const { materialSampleId: id } of [two, three])
      await page.getByRole('checkbox', { name: id }).check()
    await press(page, 'Corrigir espécie')
    const form = formOf(page, 'Corrigir espécie')
    await fill(form, { scientific_name: 'Diphylla ecaudata' })
    await app.screenshot('deposit-species')
    await press(form, 'Corrigir espécie')
    await expect(page.getByText('Espécie corrigida em 2 hospedeiros.')).toBeVisible()
    expect(await app.call('hosts.read', { id: three.host.id })).toMatchObject({
      genus: 'Diphylla',
      original_scientific_name: 'Desmodus rotundus',
    })
  })

  await test.step('a host with no sample is corrected in its own modal, and keeps its partial date', async () => {
    const { id } = await app.call('hosts.save', { values: { ...HOST, event_date: '2009' } })
    await page.getByText(/^Hospedeiros sem amostra/).click()
    await page
      .getByRole('table', { name: 'Hospedeiros sem amostra' })
      .getByRole('button', { name: /^Editar/ })
      .click()
    await fill(formOf(page, 'Hospedeiro'), { project: 'Cavernas' })
    await press(page, 'Salvar Hospedeiro')
    await expect(page.getByRole('dialog', { name: 'Editar Hospedeiro' })).toBeHidden()
    expect(await app.call('hosts.read', { id })).toMatchObject({ project: 'Cavernas', event_date: '2009' })
  })

  await test.step('a run over selected records and a scanned tube', async () => {
    await app.goto(`/corrida?registros=${two.sample.id},${three.sample.id}`)
    const run = formOf(page, 'Corrida de testes')
    const { sample_attribute, ct, agent_found, genbank_accession, preliminary_diagnosis, ...shared } =
      BAT.diagnosis
    await fill(run, shared)
    await run.getByLabel('Código do tubo').focus()
    await page.keyboard.type(`${materialSampleId.toLowerCase()}-a2\n${materialSampleId}-A2\nXYZ\n`)
    await expect(run.getByText('Nenhum tubo ou amostra tem o código "XYZ".')).toBeVisible()
    await expect(run.getByText('já está nesta corrida')).toBeVisible()
    await fill(run.getByRole('row', { name: /^3 / }), { sample_attribute, ct: 'alto', agent_found })
    await press(run, 'Registrar corrida')
    await expect(run.getByLabel('Ct, linha 3')).toBeFocused()
    await page.keyboard.press('ControlOrMeta+A')
    await page.keyboard.type(ct)
    await press(run, 'Registrar corrida')
    await expect(run.getByRole('alert').first()).toContainText('Falta o resultado de 2 tubos')

    await run.getByLabel('Ct, linha 1').fill('21')
    await press(run, 'Marcar os restantes como negativos')
    await expect(run.getByLabel('Resultado, linha 1')).toHaveValue('')
    await expect(run.getByLabel('Resultado, linha 2')).toHaveValue('negativo')
    await run.getByLabel('Resultado, linha 1').selectOption('negativo')
    await app.screenshot('deposit-run')
    await press(run, 'Registrar corrida')
    await expect(page.getByText(/Linha 1: O resultado é negativo, mas Ct 21/)).toBeVisible()
    await app.screenshot('deposit-run-ct')
    await press(page, 'Voltar e conferir')
    await expect(page.getByRole('dialog')).toHaveCount(0)
    await run.getByLabel('Ct, linha 1').fill('')
    await app.checkAccessibility()
    await press(run, 'Registrar corrida')
    await expect(
      page.getByText('3 diagnósticos de Lyssavirus rabies: 1 positivo, 2 negativos, 0 inconclusivos.'),
    ).toBeVisible()
    await press(page, 'Registrar')
    await expect(page).toHaveURL(/#\/registros/)
    const testsOf = (record) => app.call('diagnoses.list', { materialSampleId: record.materialSampleId })
    expect(await testsOf(one)).toMatchObject([
      { aliquota_numero: 2, sample_attribute: 'positivo', ct: 24.7, run: 'PCR-01' },
    ])
    expect(await testsOf(two)).toMatchObject([{ aliquota_numero: 1, sample_attribute: 'negativo', ct: null }])
    expect(await testsOf(three)).toMatchObject([{ aliquota_numero: null, sample_attribute: 'negativo' }])
  })

  await test.step('a retest supersedes the positive', async () => {
    await app.goto(`/registros?edit=${one.sample.id}`)
    await tab('Diagnósticos (1)').click()
    await press(modal, 'Novo Diagnóstico')
    const form = formOf(page, 'Diagnóstico')
    await expect(input(form, 'target').locator('option')).toHaveText([
      /Selecione/,
      /#1/,
      /#3/,
      /#4/,
      /Direto/,
    ])
    await press(form, 'Cancelar')
    await press(modal, 'Novo teste')
    await expectShown(form, {
      target: 'Alíquota #2',
      patogeno_scientific_name: 'Lyssavirus rabies',
      sample_attribute: 'Selecione',
      ct: '',
    })
    await fill(form, {
      supersedes: true,
      diagnostic_technique: 'Sorológico',
      event_date: 'hoje',
      preparations: 'Álcool',
      sample_attribute: 'Negativo',
      ct: '21',
    })
    await press(modal, 'Concluir Edição')
    await press(page, 'Salvar e concluir')
    await press(page, 'Voltar e conferir')
    await expect(page.getByRole('dialog')).toHaveCount(1)
    await fill(form, { ct: '' })
    await press(form, 'Salvar Diagnóstico')
    await expect(modal.getByRole('row', { name: /Positivo/ })).toContainText('Substituído')
    await app.call('settings.setColorScheme', 'dark')
    await app.screenshot('deposit-modal-diagnoses')
    await app.checkAccessibility()
    await press(modal.getByRole('row', { name: /Negativo/ }), 'Excluir')
    await press(page.getByRole('dialog', { name: 'Excluir diagnóstico' }), 'Excluir')
    await expect(page.getByText('Diagnóstico excluído com sucesso!')).toBeVisible()
    await expect(modal.getByRole('row', { name: /Positivo/ })).not.toContainText('Substituído')
  })
})

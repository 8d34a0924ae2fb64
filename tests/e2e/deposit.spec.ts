import { expect, test } from '../support/app.ts'
import { BAT, BIRD, REPTILE, RODENT } from '../support/deposit-animals.ts'
import { expectShown, fill, formOf, input, press } from '../support/deposit-forms.ts'
import { recordMessages } from '../support/messages.ts'

const tab = (page, name) => page.getByRole('tab', { name, exact: true })
const tubeRow = (page, number) =>
  formOf(page, 'Alíquotas')
    .getByRole('row')
    .filter({ has: page.getByRole('rowheader', { name: `#${number}`, exact: true }) })

async function saveHost(page, values) {
  await fill(formOf(page, 'Hospedeiro'), values)
  await press(page, 'Salvar Hospedeiro')
  await expect(tab(page, 'Amostragem')).toHaveAttribute('aria-selected', 'true')
}

async function saveSampleAndTube(page, { sample, aliquot }) {
  await fill(formOf(page, 'Amostra'), sample)
  await press(page, 'Salvar Amostra')
  await fill(tubeRow(page, 1), aliquot)
  await press(page, 'Salvar (1)')
  await expect(tab(page, 'Diagnóstico')).toHaveAttribute('aria-selected', 'true')
}

test('four animals are deposited by hand, and every field reads back after a restart', async ({
  adminApp: app,
}) => {
  test.slow()
  let { page } = app
  const host = formOf(page, 'Hospedeiro')
  const messages = await recordMessages(page)
  await app.goto('/hospedeiro')

  await test.step('an empty form is locked, and its save names what is missing', async () => {
    await expect(page.getByText('Seções habilitadas: 3/6')).toBeVisible()
    await expect(tab(page, 'Amostragem')).toBeDisabled()
    await expect(tab(page, 'Diagnóstico')).toBeDisabled()
    await expect(page.getByRole('region', { name: 'Biometria' })).toBeHidden()
    await expect(page.getByText('Selecione a condição do animal para habilitar esta seção.')).toHaveCount(2)
    await expect(input(host, 'decimal_latitude')).toBeDisabled()
    await app.screenshot('deposit-empty')
    await input(host, 'scientific_name').focus()
    await page.keyboard.press('Control+Enter')
    await expect(page.getByRole('alert', { name: 'Erros de validação' })).toContainText(
      'Espécie é obrigatória',
    )
    await expect(input(host, 'other_catalog_numbers')).toBeFocused()
    await app.screenshot('deposit-errors')
    await app.checkAccessibility()
  })

  await test.step('the keyboard alone moves on, searches and chooses', async () => {
    await page.keyboard.type('007\nA-1234\nDesmodus rotundos')
    await expect(page.getByText('Nenhum hospedeiro encontrado para "Desmodus rotundos"')).toBeVisible()
    await page.keyboard.press('Enter')
    await expect(page.getByRole('button', { name: 'Usar Desmodus rotundus' })).toBeVisible()
    await input(host, 'scientific_name').fill('Artibeus')
    await expect(page.getByRole('option', { name: /Artibeus/ }).first()).toBeVisible()
    await page.keyboard.press('ArrowDown')
    await page.keyboard.press('Enter')
    await expectShown(host, { individual_mark: 'A-1234', order: 'Chiroptera', genus: 'Artibeus' })
    await tab(page, 'Amostragem').click()
    await press(page, 'Salvar Amostra')
    await expect(
      page.getByText('ID do hospedeiro não encontrado. Salve o hospedeiro primeiro.'),
    ).toBeVisible()
    await tab(page, 'Hospedeiro').click()
    await input(host, 'scientific_name').fill('')
    await expectShown(host, { vernacular_name: '', classe: '', order: '', family: '', genus: '' })
  })

  await test.step('a live bat', async () => {
    await fill(host, BAT.host)
    await expect(page.getByText('Seções habilitadas: 6/6')).toBeVisible()
    await expect(host.getByRole('checkbox', { name: 'Enviado para coleção' })).toBeDisabled()
    await expect(input(host, 'measurement_value_ccau')).toBeHidden()
    await fill(host, { state_province: 'AM' })
    await expectShown(host, { municipality: '' })
    await expect(host.getByRole('status').filter({ hasText: 'fora' })).toBeVisible()
    await input(host, 'state_province').fill('paulo')
    await page.keyboard.type('\n\ncampin')
    await expect(page.getByRole('option', { name: 'Campinas', exact: true })).toBeVisible()
    await page.keyboard.type('\n')
    await expectShown(host, { state_province: 'SP - São Paulo', municipality: 'Campina do Monte Alegre' })
    await input(host, 'municipality').fill('campin')
    for (const key of ['ArrowDown', 'Enter']) await page.keyboard.press(key)
    await expectShown(host, { municipality: 'Campinas' })
    await press(host, 'Adicionar dado')
    await page.keyboard.type('Orelha\n14 mm')
    await app.screenshot('deposit-host-bottom')
    await page.evaluate(() => scrollTo(0, 0))
    await app.screenshot('deposit-host')
    await page.getByRole('button', { name: 'Salvar Hospedeiro' }).dblclick()

    const sample = formOf(page, 'Amostra')
    await expect(input(sample, 'material_sample')).toBeFocused()
    await expect(tab(page, 'Alíquotas')).toBeDisabled()
    await press(sample, 'O que é Arctos?')
    await press(page, 'Entendi')
    await fill(sample, BAT.sample)
    await input(sample, 'tags').pressSequentially('raiva,caverna,')
    await app.screenshot('deposit-sample')
    await press(page, 'Salvar Amostra')

    await fill(tubeRow(page, 1), BAT.aliquot)
    await press(page, 'Deletar a alíquota #1')
    await page.getByLabel('Quantas vezes repetir').fill('2')
    await press(page, 'Repetir a última')
    await press(page, '+ Adicionar Alíquota')
    await press(page, 'Salvar (4)')
    await expect(input(tubeRow(page, 4), 'preparations')).toBeFocused()
    await fill(tubeRow(page, 4), { preparations: 'Gelo seco' })
    await expect(input(tubeRow(page, 4), 'preparations')).not.toHaveAttribute('aria-invalid', 'true')
    await expect(input(tubeRow(page, 4), 'storage_location')).toHaveAttribute('aria-invalid', 'true')
    await app.screenshot('deposit-aliquots')
    await app.checkAccessibility()
    await press(page, 'Deletar a alíquota #4')
    await expect(page.getByText('Tem certeza que deseja deletar a alíquota #4?')).toBeVisible()
    await press(page, 'Deletar')
    await press(page, 'Salvar (3)')

    const diagnosis = formOf(page, 'Diagnóstico')
    await expect(page.getByRole('button', { name: 'Salvar Diagnóstico' })).toBeDisabled()
    await input(diagnosis, 'patogeno_scientific_name').focus()
    await expect(page.getByText('Digite pelo menos 2 caracteres para buscar')).toBeVisible()
    await page.keyboard.type('r')
    await expect(page.getByText('Digite mais 1 caractere(s)')).toBeVisible()
    await fill(diagnosis, { target_pathogen: 'Fungo', event_date: '01/03/2024' })
    await expectShown(diagnosis, { patogeno_scientific_name: '' })
    await expect(page.getByText('A data do diagnóstico é anterior à da coleta (05/03/2024).')).toBeVisible()
    await fill(diagnosis, { target: 'Alíquota #2 · Congelamento -80°C', ...BAT.diagnosis })
    await app.screenshot('deposit-diagnosis')
    await app.checkAccessibility()
    await press(page, 'Salvar Diagnóstico')
    await expect(page).toHaveURL(/#\/registros/)

    expect(await messages()).toEqual(
      expect.arrayContaining([
        'Hospedeiro salvo com sucesso! Status: Parcial',
        'Hospedeiro salvo! Agora preencha os dados da amostragem.',
        'Amostra salva com sucesso! Agora você pode gerenciar as alíquotas.',
        expect.stringMatching(
          /^Amostra salva! ID: BIONABIO-\w+-000001-Sample-001\. Agora cadastre as alíquotas\.$/,
        ),
        'Deve haver pelo menos uma alíquota',
        'Alíquota removida',
        'Salvamento concluído: 3 criada(s), 0 atualizada(s)',
        'Alíquotas salvas! Agora prossiga com o diagnóstico.',
        'Diagnóstico salvo com sucesso! Processo completo.',
      ]),
    )
  })

  await test.step('the bat gives another sample, and a rodent follows with its place and collector', async () => {
    await app.goto('/hospedeiro')
    await press(page, 'Continuar um registro')
    await app.screenshot('deposit-continue')
    await page.getByRole('button', { name: /^007 · Desmodus rotundus/ }).click()
    await press(page, 'Repetir coletor e transporte da última amostra')
    await expectShown(formOf(page, 'Amostra'), {
      recorded_by: 'Caio Fictício',
      mesmo_captura: false,
      event_date: '',
    })
    await saveSampleAndTube(page, {
      sample: { material_sample: 'Sangue', mesmo_captura: true },
      aliquot: BIRD.aliquot,
    })
    await press(page, 'Próximo hospedeiro')
    await expectShown(host, {
      other_catalog_numbers: '008',
      individual_mark: '',
      scientific_name: '',
      notes: '',
    })
    await saveHost(page, RODENT.host)
    await saveSampleAndTube(page, RODENT)
    await fill(formOf(page, 'Diagnóstico'), {
      target: 'Direto na amostra, sem alíquota',
      ...RODENT.diagnosis,
    })
    await press(page, 'Salvar Diagnóstico')
    await expect(page).toHaveURL(/#\/registros/)
  })

  await test.step('a dead bird and a reptile', async () => {
    await app.goto('/hospedeiro')
    await fill(host, { individual_mark: 'a-1234' })
    await expect(
      page.getByText(/Possível recaptura\..*007 · Desmodus rotundus \(05\/03\/2024, Campinas\)/),
    ).toBeVisible()
    await fill(host, {
      individual_mark: '',
      vitality: 'Vivo',
      apathy: true,
      locality: 'Conhecido',
      decimal_latitude: '-1',
    })
    await saveHost(page, BIRD.host)
    await saveSampleAndTube(page, BIRD)
    await press(page, 'Próximo hospedeiro')
    await fill(host, { ...REPTILE.host, decimal_latitude: '' })
    await saveHost(page, {})
  })

  await app.restart()
  page = app.page
  const { host: night } = BAT
  const sameNight = {
    project: night.project,
    municipality: night.municipality,
    event_date: night.event_date,
    sis_bio: night.sis_bio,
  }
  const copied = {
    event_date: '05/03/2024',
    sis_bio: '12345-6',
    ceua: '0099/2023',
    recorded_by: 'Caio Fictício',
  }
  const records = [
    [1, { ...BAT, sample: { ...BAT.sample, ...copied } }],
    [3, { ...RODENT, host: { ...RODENT.host, ...sameNight }, sample: { ...RODENT.sample, ...copied } }],
    [4, BIRD],
  ]
  for (const [id, animal] of records) {
    await app.goto(`/hospedeiro?edit=${id}`)
    await expect(page.getByRole('dialog', { name: 'Editar Registro' })).toContainText(
      animal.host.scientific_name[1],
    )
    await expectShown(tubeRow(page, 1), animal.aliquot)
    if (animal.diagnosis) {
      await tab(page, 'Diagnósticos (1)').click()
      await press(page.getByRole('dialog'), 'Editar')
      await expectShown(formOf(page, 'Diagnóstico'), animal.diagnosis)
    }
    await tab(page, 'Amostra').click()
    await expectShown(formOf(page, 'Amostra'), animal.sample)
    if (id === 3) await app.screenshot('deposit-modal-sample')
    await tab(page, 'Hospedeiro').click()
    await expectShown(formOf(page, 'Hospedeiro'), animal.host)
    await page.keyboard.press('Escape')
    await expect(page.getByRole('dialog')).toBeHidden()
  }
  await app.goto('/hospedeiro?hospedeiro=4&aba=hospedeiro')
  await expectShown(formOf(page, 'Hospedeiro'), REPTILE.host)

  expect(await app.call('hosts.search', { search: '' })).toHaveLength(4)
  expect(await app.call('hosts.read', { id: 1 })).toMatchObject({
    event_date: '2024-03-05',
    measurement_value_antd: 61.25,
    family: 'Phyllostomidae',
    diarreia: false,
    extras: { Orelha: '14 mm' },
  })
  expect(await app.call('hosts.read', { id: 3 })).toMatchObject({ apathy: null, decimal_latitude: null })
  const [first, second] = await app.call('samples.ofHost', { id: 1 })
  expect(first.tags).toEqual(['raiva', 'caverna'])
  expect(second.material_sample_id).toMatch(/-000001-Sample-002$/)
  expect((await app.call('samples.read', { id: 3 })).colecao_voucher).toMatch(/^VOUCHER-\w+-000002-001$/)
  expect(await app.call('aliquots.list', { materialSampleId: first.material_sample_id })).toMatchObject(
    [1, 2, 3].map((number) => ({
      material_entity: number,
      sample_size_value_volume: 1.5,
      locality: 'Mesma instituição',
    })),
  )
  await expect(page.getByRole('button', { name: 'Rascunhos', exact: true })).toBeVisible()
})

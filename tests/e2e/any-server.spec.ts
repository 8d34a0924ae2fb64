import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import XLSX from '@e965/xlsx'
import { ADMIN, expect, test } from '../support/app.ts'
import { clientOf, depositRecord } from '../support/base-record.ts'
import { SPARSE } from '../support/base-server.ts'
import { BIRD, TEST } from '../support/deposit-animals.ts'
import { expectShown, fill, formOf, press } from '../support/deposit-forms.ts'
import { importDialog, writeWorkbook } from '../support/import-dialog.ts'
import { watchMessages } from '../support/messages.ts'
import { startProxy } from '../support/proxy.ts'
import { PDF } from '../support/sign-up.ts'

const JOANA = { name: 'Joana Fictícia', email: 'joana@exemplo.test', password: 'Jabuti#2027' }

const HOST = { institution_code: 'UFX', ...BIRD.host, measurement_value_weight: '70,5' }
const SAMPLE = { ...BIRD.sample, recorded_by: JOANA.name }
const ALIQUOT = { ...BIRD.aliquot, sample_size_value_volume: '1,5' }
const DIAGNOSIS = {
  target: 'Alíquota #1 · Congelamento -80°C',
  ...TEST,
  patogeno_scientific_name: ['rabies', 'Lyssavirus rabies'],
  decimal_latitude: '-23,5505',
  decimal_longitude: '-46,6333',
}

async function visit(app) {
  const { page } = app
  await app.goto('/')
  const totals = page.getByRole('region', { name: 'Laboratórios', exact: true }).first()
  await expect(totals.getByRole('definition')).toHaveText(['2', '0', '0'])

  await page.getByRole('link', { name: 'Explorar laboratórios' }).click()
  await expect(page.getByRole('heading', { name: 'Laboratórios disponíveis (2)' })).toBeVisible()
  await page.getByRole('combobox', { name: 'Hospedeiro', exact: true }).click()
  await page.getByRole('option', { name: 'Aves' }).click()
  await expect(page.getByRole('article')).toHaveText([/Laboratório de Aves/])
  await press(page, 'Limpar filtros')
  await page.getByLabel('Buscar', { exact: true }).fill('morcegos@')
  await expect(page.getByRole('article')).toHaveText([/Laboratório de Morcegos/])
  await press(page, 'Contatar Laboratório de Morcegos')
  await expect(page.getByRole('dialog')).toContainText('morcegos@exemplo.test')
  await page.keyboard.press('Escape')
}

async function signUp(app) {
  const { page } = app
  await app.goto('/cadastro')
  await page.getByLabel('Nome completo').fill(JOANA.name)
  await page.getByLabel('E-mail').fill(JOANA.email)
  await expect(page.getByLabel('Instituição')).toHaveCount(0)
  for (const title of ['Termo de Adesão', 'Termo de Cessão de Dados']) {
    const path = join(app.folder, `${title}.pdf`)
    writeFileSync(path, PDF)
    await app.answerOpenDialog(path)
    const field = page.getByRole('group', { name: title })
    await field.getByRole('button', { name: /Anexar/ }).click()
    await expect(field).toContainText(`${title}.pdf`)
  }
  await press(page, 'Enviar solicitação')
  await expect(page.getByRole('heading', { name: 'Solicitação enviada!' })).toBeVisible()
}

async function changePassword(app, temporary) {
  await app.signIn({ email: JOANA.email, password: temporary })
  await app.page.getByLabel('Senha atual').fill(temporary)
  await app.page.getByLabel('Nova senha', { exact: true }).fill(JOANA.password)
  await app.page.getByLabel('Confirmar nova senha').fill(JOANA.password)
  await app.page.keyboard.press('Enter')
  await expect(app.page).toHaveURL(/#\/registros/)
}

async function deposit(app) {
  const { page } = app
  await app.goto('/hospedeiro')
  await fill(formOf(page, 'Hospedeiro'), HOST)
  await press(page, 'Salvar Hospedeiro')
  await expect(page.getByRole('tab', { name: 'Amostragem' })).toHaveAttribute('aria-selected', 'true')
  await fill(formOf(page, 'Amostra'), SAMPLE)
  await press(page, 'Salvar Amostra')
  await fill(formOf(page, 'Alíquotas'), ALIQUOT)
  await press(page, 'Repetir a última')
  await press(page, 'Salvar (2)')
  await fill(formOf(page, 'Diagnóstico'), DIAGNOSIS)
  await press(page, 'Salvar Diagnóstico')
  await expect(page).toHaveURL(/#\/registros/)
}

async function edit(page, row) {
  const modal = page.getByRole('dialog', { name: 'Editar Registro' })
  await row.getByRole('button', { name: /^Editar/ }).click()
  await expect(modal.getByRole('tab')).toHaveText(['Alíquotas (2)', 'Diagnósticos (1)'])
  await expectShown(formOf(page, 'Alíquotas'), ALIQUOT)
  await fill(formOf(page, 'Alíquotas'), { storage_location: 'Freezer 9' })
  await press(modal, 'Salvar (1)')
  await press(modal.getByRole('row', { name: /Negativo/ }), 'Editar')
  await expectShown(formOf(page, 'Diagnóstico'), DIAGNOSIS)
  await fill(formOf(page, 'Diagnóstico'), { sample_attribute: 'Inconclusivo' })
  await press(modal, 'Salvar Diagnóstico')
  await expect(modal.getByRole('row', { name: /Inconclusivo/ })).toContainText('#1')
  await press(modal, 'Concluir Edição')
}

async function importAndExport(app) {
  const dialog = importDialog(app)
  const template = join(app.folder, 'modelo.xlsx')
  await dialog.open()
  await app.answerSaveDialog(template)
  await dialog.button('Baixar template').click()
  await app.page.getByText('Arquivo salvo: modelo.xlsx').waitFor()
  expect(XLSX.read(readFileSync(template)).SheetNames).toContain('Hospedeiros')
  await dialog.choose(
    await writeWorkbook(join(app.folder, 'campanha.xlsx'), {
      Hospedeiros: [
        ['ID Hospedeiro', 'Instituição', 'Espécie', 'UF', 'Município'],
        ['A1', 'UFX', 'Ara ararauna', 'SP', 'Campinas'],
      ],
      Amostras: [
        ['Hospedeiro', 'Tipo de amostra'],
        ['A1', 'Sangue'],
      ],
    }),
  )
  expect(await dialog.importCleanly()).toContain('Hospedeiros1 criado')

  for (const [query, species] of [
    ['', ['Ara ararauna', 'Turdus rufiventris']],
    ['?material_sample=penas', ['Turdus rufiventris']],
  ]) {
    const name = `dados-${species.length}.json`
    await app.goto(`/registros${query}`)
    await press(app.page, 'Exportar')
    await dialog.root.getByLabel('JSON (.json)', { exact: true }).check()
    await app.answerSaveDialog(join(app.folder, name))
    await dialog.button('Exportar dados').click()
    await dialog.root.getByText(`Arquivo salvo: ${name}`).waitFor()
    const { hospedeiros } = JSON.parse(readFileSync(join(app.folder, name), 'utf8'))
    expect(hospedeiros.map((host) => host.scientific_name).sort()).toEqual(species)
    await app.page.keyboard.press('Escape')
    await expect(dialog.root).toBeHidden()
  }
}

for (const [kind, habits] of [
  ['no liberty', {}],
  ['every liberty', SPARSE],
]) {
  test(`from sign-up to export on a base server that takes ${kind}`, async ({ app, labServer }) => {
    const { page } = app
    const proxy = await startProxy(labServer.url, { base: habits })
    await labServer.addUser({ ...ADMIN, admin: true })
    const staff = await clientOf(labServer.url, ADMIN)
    const theirs = await depositRecord(staff, ADMIN.name)
    for (const hosts of ['Aves', 'Morcegos'])
      await staff.post('/api/ext/admin/laboratories/', {
        laboratorio: `Laboratório de ${hosts}`,
        contato1: `${hosts.toLowerCase()}@exemplo.test`,
        hospedeiro: [hosts],
      })
    await app.connectTo(proxy.url)
    const expectMessage = await watchMessages(page)
    const table = page.getByRole('table', { name: 'Registros', exact: true })
    const own = table.getByRole('row', { name: /Penas/ })

    await test.step('a visitor reads the statistics and contacts a laboratory', async () => {
      await visit(app)
      const totals = async () => (await staff.get('/api/statistics/general/')).body.laboratorios
      await expect.poll(totals).toMatchObject({ colaboracoes: 1 })
    })

    await test.step('a visitor signs up, is approved, and changes the password', async () => {
      await signUp(app)
      const [{ id }] = (await staff.get('/api/ext/admin/sign-ups/')).body.results
      const approval = await staff.post(`/api/ext/admin/sign-ups/${id}/approve/`, {})
      await changePassword(app, approval.body.temporary_password)
      await expect(page.getByRole('banner').getByRole('navigation').getByRole('link')).toHaveText([
        'Banco de Amostras',
        'Depósito',
        'Laboratórios',
      ])
    })

    await test.step('a host, a sample, two aliquots and a diagnosis are deposited', async () => {
      await deposit(app)
      await expectMessage('Hospedeiro salvo com sucesso! Status: Parcial')
      await expectMessage('Diagnóstico salvo com sucesso! Processo completo.')
      await expect(own).toContainText(new RegExp(`Concluído.*Belém.*${JOANA.name}.*01/03/2024`))
    })

    await test.step('the record is edited, and the server holds what was typed', async () => {
      await edit(page, own)
      const [{ id }] = (await staff.get('/api/registros/?material_sample=penas')).body.results
      expect((await staff.get(`/api/registros/${id}/detalhes/`)).body).toMatchObject({
        hospedeiro: { measurement_value_weight: 70.5, event_date: '2024-02-29', vitality: 'morto' },
        aliquotas: [{ storage_location: 'Freezer 9', sample_size_value_volume: 1.5 }, { material_entity: 2 }],
        diagnosticos: [{ aliquota_numero: 1, sample_attribute: 'inconclusivo', decimal_latitude: -23.5505 }],
      })
    })

    await test.step("the list filters and expands, and asks about someone else's record", async () => {
      await expect(page.getByRole('group', { name: 'Concluídos' })).toContainText('2')
      await own.getByRole('button', { name: /^Expandir/ }).click()
      await expect(table).toContainText('Freezer 9')
      await press(page, 'Filtros avançados')
      await page.getByRole('combobox', { name: 'Espécie', exact: true }).click()
      await page.getByRole('option', { name: 'Desmodus rotundus' }).click()
      await expect(own).toBeHidden()
      await expect(table).toContainText('Oculto')
      await press(table, `Solicitar informações: ${theirs.sample.material_sample_id}`)
      await press(page, 'Enviar Solicitação')
      await expectMessage('Solicitação enviada com sucesso!')
      expect(JSON.stringify((await staff.get('/api/ext/inbox/')).body)).toContain(
        theirs.sample.material_sample_id,
      )
    })

    await test.step('a workbook is imported, and the records exported', () => importAndExport(app))

    await test.step('a saved sample is found again, and its record removed', async () => {
      await app.goto('/hospedeiro')
      await press(page, 'Continuar um registro')
      await page.getByRole('button', { name: /-Sample-001 Penas/ }).click()
      await expectShown(formOf(page, 'Alíquotas'), { storage_location: 'Freezer 9' })
      await app.goto('/registros')
      await own.getByRole('button', { name: /^Remover/ }).click()
      await press(page.getByRole('dialog'), 'Remover')
      await expectMessage('Registro removido com sucesso!')
      await expect(own).toBeHidden()
    })

    expect(proxy.seen.flatMap(({ unknown = [] }) => unknown)).toEqual([])
    await proxy.close()
  })
}

import { EXAMPLE_ACCOUNT } from '../../electron/domain/example.ts'
import { expect, test } from '../support/app.ts'
import { fill, formOf, input, press } from '../support/deposit-forms.ts'

test('recaptures are one animal, and a pathogen includes those below it', async ({ app }) => {
  await app.openExample()
  await app.signIn(EXAMPLE_ACCOUNT)
  const { page } = app
  const host = formOf(page, 'Hospedeiro')
  const species = input(host, 'scientific_name')
  const captures = () => app.call('hosts.captures', { mark: 'FIC-1004' })
  const [latest] = await captures()

  await test.step('Enter completes a species that was cut short, before or after its suggestion shows', async () => {
    await app.goto('/hospedeiro')
    await species.fill('didelphis alb')
    await expect(page.getByRole('option', { name: /Didelphis albiventris/ })).toBeVisible()
    await species.press('Enter')
    await expect(species).toHaveValue('Didelphis albiventris')
    await species.fill('cerdocyon th')
    await species.press('Enter')
    await expect(species).toHaveValue('Cerdocyon thous')
  })

  await test.step("another institution's band is a recapture once a person says so", async () => {
    await species.fill('')
    await fill(host, { institution_code: 'OUTRA', individual_mark: 'fic 1004' })
    await expect(page.getByText(/Possível recaptura.*MOR-015.*MOR-004.*da instituição EXEMPLO/)).toBeVisible()
    await app.screenshot('recapture-suggested')
    await press(page, 'É o mesmo animal')
    await expect(page.getByText(/Este animal também está em MOR-015/)).toBeVisible()
    await expect(species).toHaveValue(latest.scientific_name)
    await expect(input(host, 'mark_institution')).toHaveValue('EXEMPLO')
    await app.screenshot('recapture-confirmed')
  })

  await test.step("correcting a capture's species offers to correct the other", async () => {
    await app.goto('/registros?search=MOR-015')
    await page
      .getByRole('row', { name: /MOR-015/ })
      .first()
      .getByRole('button', { name: /^Editar/ })
      .click()
    await page.getByRole('tab', { name: 'Hospedeiro' }).click()
    await species.fill('car p')
    await species.press('Tab')
    await press(page, 'Salvar Hospedeiro')
    await expect(host.getByRole('alert').first()).toContainText('"car p" está incompleto.')
    await fill(host, { scientific_name: 'Diaemus youngii' })
    await press(page, 'Salvar Hospedeiro')
    await expect(page.getByText(/A mesma marca está em MOR-004/)).toBeVisible()
    await app.screenshot('recapture-correct')
    await press(page, 'Corrigir 1 captura')
    await expect
      .poll(async () => (await captures()).map((capture) => capture.scientific_name))
      .toEqual(['Diaemus youngii', 'Diaemus youngii'])
  })

  await test.step('so does correcting it in the grid', async () => {
    await app.goto('/corrigir?entity=host&search=MOR-015')
    await press(page, 'Alterar um campo em todas')
    await page.getByRole('combobox', { name: 'Campo' }).fill('Espécie')
    await page.getByRole('option', { name: 'Espécie', exact: true }).click()
    await page.getByRole('combobox', { name: 'Novo valor' }).fill('Diphylla ecaudata')
    await press(page, 'Ver o que muda')
    await press(page, 'Gravar correção')
    await press(page, 'Corrigir 1 captura')
    await expect
      .poll(async () => (await captures()).map(({ genus, scientific_name }) => [genus, scientific_name]))
      .toEqual(Array(2).fill(['Diphylla', 'Diphylla ecaudata']))
  })

  await test.step('an administrator moves a pathogen, and the panel names what it combined', async () => {
    await app.goto('/administracao/patogenos')
    await page.getByLabel('Buscar patógeno').fill('coronav')
    await press(page, 'Alterar o grupo de Coronaviridae')
    const parent = page.getByRole('combobox', { name: 'Pertence a' })
    await parent.fill('SARS-CoV-2')
    await parent.blur()
    await press(page, 'Salvar')
    await expect(page.getByText(/já pertence a "Coronaviridae"/)).toBeVisible()
    await app.screenshot('pathogen-parent')
    await parent.fill('Nidovirales')
    await parent.blur()
    await press(page, 'Salvar')
    await expect(page.getByRole('row', { name: /^Alphacoronavirus/ })).toContainText(
      'Nidovirales › Coronaviridae',
    )
    await app.screenshot('pathogen-groups')
    await app.checkAccessibility()

    await app.goto('/painel')
    await page.getByRole('combobox', { name: 'Patógeno' }).fill('raiva')
    await expect(page.getByRole('option', { name: /Lyssavirus rabies/ })).toBeVisible()
    await app.screenshot('pathogen-filter')
    await page.getByRole('combobox', { name: 'Patógeno' }).fill('nido')
    await page.getByRole('option', { name: 'Nidovirales' }).click()
    await expect(page.getByRole('region', { name: 'Totais' })).toContainText(
      'Nidovirales reúne os testes de Alphacoronavirus, Betacoronavirus, Coronaviridae.',
    )
    await app.screenshot('surveillance-family')
  })
})

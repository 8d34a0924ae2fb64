import { ADMIN, expect, test } from '../support/app.ts'
import { press, seedRecord } from '../support/deposit-forms.ts'
import { turnSharingOn } from '../support/move-lab.ts'
import { enterPairingCode, LAB_CHOICE } from '../support/pairing.ts'

test('two fresh installs come to one database, and each sees what the other saves', async ({
  network,
  launch,
}) => {
  const computers = [await network.addComputer('LAB-1'), await network.addComputer('BANCADA')]
  const [lab, bench] = await Promise.all(computers.map((computer) => launch(computer.app())))

  await press(lab.page, 'Continuar')
  await lab.page.getByLabel('Nome').fill(ADMIN.name)
  await lab.page.getByLabel('E-mail').fill(ADMIN.email)
  await lab.page.getByLabel(/^Senha/).fill(ADMIN.password)
  await lab.page.getByLabel('Confirmar senha').fill(ADMIN.password)
  await press(lab.page, 'Criar administrador')
  await press(lab.page, 'Já guardei o código')
  const code = await turnSharingOn(lab)

  await bench.page.getByRole('radio', { name: LAB_CHOICE }).click()
  await bench.page.getByRole('radio', { name: `LAB-1 · ${computers[0].address}` }).click()
  await enterPairingCode(bench, code)
  await expect(bench.page.getByText('Dados do computador LAB-1')).toBeVisible()
  await bench.signIn(ADMIN)
  await expect(lab.page.getByText('BANCADA')).toBeVisible()

  await lab.goto('/registros')
  for (const [writer, reader] of [
    [bench, lab],
    [lab, bench],
  ]) {
    await reader.page.getByRole('group', { name: 'Total de registros' }).getByText(/^\d/).waitFor()
    const { materialSampleId } = await seedRecord(writer, 0)
    const [, , serial] = materialSampleId.split('-')
    await expect(reader.page.getByRole('table', { name: 'Registros', exact: true })).toContainText(serial)
  }
})

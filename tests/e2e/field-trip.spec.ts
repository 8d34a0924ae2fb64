import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { ADMIN, expect, reviewInThemes, test } from '../support/app.ts'
import { bionabio } from '../support/cli.ts'
import { press } from '../support/deposit-forms.ts'
import { addKit, cellOf, chooseKit, hostOf, openGrid, weigh } from '../support/field-trip.ts'
import { turnSharingOn } from '../support/move-lab.ts'
import { decode } from '../support/printed-labels.ts'

const MATE = { email: 'caio@exemplo.test', password: 'Tamandua#2026' }
const PHOTO = join(import.meta.dirname, '../../resources/window-icon.png')

const banner = (app) =>
  app.page
    .getByRole('status')
    .filter({ hasText: /cópia de campo/i })
    .first()

test('a laptop goes offline, enters a catch with printed labels, and settles a dispute with its lab', async ({
  network,
  launch,
}) => {
  test.slow()
  const [desk, tent] = [await network.addComputer('LAB-1'), await network.addComputer('NOTEBOOK')]
  const [lab, laptop] = await Promise.all([desk, tent].map((computer) => launch(computer.app())))
  await lab.setUpAdmin()
  await laptop.call('labs.pair', { address: desk.address, code: await turnSharingOn(lab) })
  const account = ['--data', join(lab.dataFolder, 'data'), '--email', MATE.email, '--name', 'Caio Fictício']
  await bionabio(['user', 'add', ...account], { BIONABIO_PASSWORD: MATE.password })
  let labels: string[]

  await test.step('the lab prints the labels of three animals', async () => {
    await addKit(lab)
    await chooseKit(lab)
    await press(lab.page, 'Etiquetas de campo')
    await lab.page.getByLabel('Número de animais').fill('3')
    await press(lab.page, 'Reservar e imprimir')
    await expect(lab.page.getByRole('dialog')).toContainText('6 etiquetas')
    await lab.screenshot('field-labels')
    await lab.answerSaveDialog(join(lab.folder, 'labels.pdf'))
    await lab.page.getByRole('button', { name: /PDF/ }).click()
    await expect(lab.page.getByText('Arquivo salvo: labels.pdf')).toBeVisible()
    await lab.page.keyboard.press('Escape')
    await expect(lab.page.getByRole('dialog')).toContainText('3 de 3')
    await lab.screenshot('field-batches')
    labels = (await decode(lab.folder, 'labels')).flat()
    expect(labels).toHaveLength(6)
    expect((await lab.invoke('tubes.find', { code: labels[0] })).error.message).toContain('nenhum animal')
  })

  await test.step('the laptop is taken, and a colleague signs in to it once', async () => {
    await laptop.signIn(ADMIN)
    await laptop.call('workstationDrafts.write', { key: 'note', value: 'typed at the lab' })
    await laptop.goto('/campo')
    await press(laptop.page, 'Levar para o campo')
    await laptop.page.getByLabel('Sua senha').fill(ADMIN.password)
    await laptop.screenshot('field-take')
    await press(laptop.page, 'Fazer a cópia')
    await laptop.page.getByRole('button', { name: 'Sincronizar' }).waitFor({ timeout: 180_000 })
    await expect(banner(laptop)).toContainText('Nada a enviar')
    expect(await laptop.call('workstationDrafts.read', { key: 'note' })).toBeNull()
    expect(existsSync(join(laptop.dataFolder, 'data'))).toBe(false)
    expect((await laptop.invoke('sharing.set', { enabled: true })).error.message).toContain('cópia de campo')
    await laptop.signOut()
    await laptop.signIn(MATE)
    await laptop.signOut()
  })

  await test.step('with no network, both sign in and the catch is entered by its labels', async () => {
    tent.unplug()
    await laptop.restart()
    const { page } = laptop
    await laptop.signIn(MATE)
    await laptop.signOut()
    await laptop.screenshot('field-login')
    await laptop.signIn(ADMIN)
    await openGrid(laptop)
    const cell = (row, column) => cellOf(laptop, row, column)
    await cell(1, 1).click()
    // Scanned before the first animal's data, and in the middle of the second's weight.
    for (const text of [
      `${labels[3]}\n`,
      'MZ-1\t',
      'des r\t',
      'f\t',
      '31\n',
      'MZ-2\t',
      'art lit\t',
      'm\t',
      `70${labels[0]}\n`,
    ]) {
      await page.keyboard.type(text.slice(0, -1))
      await page.keyboard.press(text.endsWith('\t') ? 'Tab' : 'Enter')
    }
    await expect(cell(2, 4)).toHaveText('70')
    await cell(1, 5).getByRole('img').click()
    await laptop.screenshot('field-grid')
    await press(page, 'Salvar tudo')
    await expect(page.getByText('Grade salva: 2 animais, 3 amostras e 3 tubos.')).toBeVisible()
    await laptop.answerOpenDialog(PHOTO)
    await laptop.goto(`/animal/${(await hostOf(laptop, labels[3])).uuid}`)
    await page.getByRole('button', { name: 'Anexar arquivos' }).first().click()
    await expect(banner(laptop)).toContainText('A enviar: 2 alterações.')
  })

  await test.step('the copy is not left without a word about what it holds', async () => {
    await laptop.goto('/campo')
    await press(laptop.page, 'Voltar ao laboratório')
    const dialog = laptop.page.getByRole('dialog')
    await expect(dialog).toContainText('O laboratório ainda não tem: 2 alterações.')
    await laptop.screenshot('field-unsent')
    await press(dialog, 'Cancelar')
    const unseen = await laptop.invoke('field.discard', { changes: 0, files: 0, drafts: 0 })
    expect(unseen.error.message).toContain('não foi descartada')
  })

  await test.step('a file carries the catch to the lab, and the answer back', async () => {
    const [out, back] = ['out', 'back'].map((name) => join(lab.folder, `${name}.bionabio-sync`))
    await laptop.answerSaveDialog(out)
    await press(laptop.page, 'Salvar arquivo para o laboratório')
    await expect(laptop.page.getByText('Arquivo salvo: out')).toBeVisible()
    await lab.goto('/campo')
    await lab.answerOpenDialog(out)
    await lab.answerSaveDialog(back)
    await press(lab.page, 'Abrir arquivo do campo')
    await expect(lab.page.getByText('Da cópia NOTEBOOK: 2 alterações novas')).toBeVisible()
    await lab.screenshot('field-lab')
    await laptop.answerOpenDialog(back)
    await press(laptop.page, 'Abrir a resposta')
    await expect(banner(laptop)).toContainText('Nada a enviar')
    await laptop.screenshot('field-copy')
    const named = async (code) =>
      (await lab.call('tubes.find', { code })).map(
        (tube) => `${tube.host_code} ${tube.material} ${tube.box_position}`,
      )
    expect(await Promise.all([0, 1, 3].map((at) => named(labels[at])))).toEqual([
      ['MZ-2 Swab oral A2'],
      ['MZ-2 Sangue A3'],
      ['MZ-1 Sangue A1'],
    ])
    const { uuid } = await hostOf(lab, labels[3])
    expect(await lab.call('attachments.list', { entity: 'host', uuid })).toHaveLength(1)
  })

  await test.step('both edit one animal; the laptop finds the lab at a new address, and one click settles it', async () => {
    await weigh(lab, labels[3], 33)
    await weigh(laptop, labels[3], 32)
    desk.moveTo(40)
    tent.plug()
    await laptop.page.getByRole('link', { name: '1 divergência' }).click()
    expect((await lab.call('sync.conflicts', {})).count).toBe(1)
    const dispute = laptop.page.getByRole('list', { name: 'Divergências' })
    await expect(dispute.getByRole('row', { name: /^Peso/ })).toHaveText(/33\s*32/)
    await expect(dispute.getByRole('columnheader', { name: /^No laboratório/ })).toContainText(ADMIN.name)
    await reviewInThemes(laptop, 'field-dispute')
    await press(dispute, 'Manter o do campo')
    await expect.poll(async () => (await hostOf(lab, labels[3])).measurement_value_weight).toBe(32)
    expect((await lab.call('sync.conflicts', {})).count).toBe(0)
  })

  await test.step('back at the lab the copy is erased, and can no longer sync', async () => {
    await laptop.goto('/campo')
    await press(laptop.page, 'Voltar ao laboratório')
    await press(laptop.page.getByRole('dialog'), 'Voltar e apagar')
    await expect(laptop.page.getByText('Dados do computador LAB-1')).toBeVisible()
    await expect
      .poll(() => readdirSync(laptop.dataFolder).filter((name) => name.startsWith('field')))
      .toEqual([])
    await laptop.signIn(ADMIN)
    expect(await laptop.call('workstationDrafts.read', { key: 'note' })).toBe('typed at the lab')
    await laptop.goto('/campo')
    await expect(laptop.page.getByRole('row', { name: /^NOTEBOOK/ })).toContainText('Revogada')
  })
})

import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { EXAMPLE_ACCOUNT } from '../../electron/domain/example.ts'
import { expect, reviewInThemes, test } from '../support/app.ts'
import { fill, input, press } from '../support/deposit-forms.ts'

const PARTNER = { ...EXAMPLE_ACCOUNT, email: 'equipe.parceira@exemplo.invalid' }
const SPECIES = {
  'des r': 'Desmodus rotundus',
  'art lit': 'Artibeus lituratus',
  'caro p': 'Carollia perspicillata',
}
const CATCH = Array.from({ length: 12 }, (_, at) => [
  Object.keys(SPECIES)[at % 3],
  'mf'[at % 2],
  at % 4 ? 'a' : 'j',
  `${20 + at},5`,
  `${50 + at},2`,
])

test("a night's catch takes at most 400 keys and clicks, and its draft is its author's alone", async ({
  app,
}) => {
  await app.openExample()
  await app.signIn(EXAMPLE_ACCOUNT)
  const cell = (row, column) =>
    app.page.locator(`[aria-rowindex="${row + 1}"] > [aria-colindex="${column + 1}"]`)
  const header = () => app.page.getByRole('region', { name: 'Dados comuns a todos os animais' })
  const type = async (...texts) => {
    for (const text of texts)
      await (/^[A-Z][a-z]/.test(text) ? app.page.keyboard.press(text) : app.page.keyboard.type(text))
  }
  let { page } = app

  await test.step('the kit and the header are set once', async () => {
    await page.getByRole('link', { name: 'Entrada em grade' }).click()
    await page.getByRole('combobox', { name: 'Kit' }).selectOption({ label: 'Kit: Morcegos (exemplo)' })
    await press(page, 'Editar kit')
    await expect(page.getByRole('group', { name: 'Amostra 3' })).toContainText('81 livres')
    await reviewInThemes(app, 'entry-kit')
    await press(page, 'Salvar kit')
    await expect(page.getByRole('dialog')).toBeHidden()
    await fill(header(), {
      project: 'Grutas',
      event_date: '05/03/2024',
      state_province: 'sp',
      municipality: 'campinas',
    })
  })

  await test.step('the catch is typed and saved, and every key and click is counted', async () => {
    await page.evaluate(() => {
      window.presses = 0
      for (const name of ['keydown', 'mousedown']) window.addEventListener(name, () => window.presses++, true)
    })
    await cell(1, 1).click()
    await type('MZ-012', 'Tab')
    for (const bat of CATCH)
      await type(
        ...bat.flatMap((text, at) => [text, at < 4 ? 'Tab' : 'Enter']),
        ...(bat === CATCH[0] ? ['ArrowRight'] : []),
      )
    await cell(1, 1).click()
    await cell(12, 1).click({ modifiers: ['Shift'] })
    await type('Control+Shift+D')
    await expect(cell(12, 1)).toHaveText('MZ-023')
    await reviewInThemes(app, 'entry-grid')
    await press(page, 'Salvar tudo')
    await expect(page.getByText('Grade salva: 12 animais, 36 amostras e 72 tubos.')).toBeVisible()
    const presses = await page.evaluate(() => window.presses)
    console.log(`The night's catch took ${presses} keys and clicks`)
    expect(presses).toBeGreaterThan(250)
    expect(presses).toBeLessThanOrEqual(400)

    const { tubes } = await app.call('tubes.box', { freezer: 'Freezer 3', box: 'NOITE-1' })
    expect(tubes.map((tube) => `${tube.host_code} ${tube.scientific_name}`)).toEqual(
      CATCH.flatMap(([typed], at) => Array(6).fill(`MZ-0${12 + at} ${SPECIES[typed]}`)),
    )
    expect(tubes.at(-1)).toMatchObject({ box_position: 'H9', material: 'Sangue' })
    await press(page, 'Imprimir etiquetas')
    await expect(page.getByRole('dialog')).toContainText('72 etiquetas')
    await type('Escape')
    await expect(page.getByRole('dialog')).toBeHidden()
  })

  await test.step('a paste shows its faults at once, and goes back to the clipboard as it was understood', async () => {
    const copied = 'MZ-023\tDesmodus rotundus\tF\r\nMZ-025\tDesmodus rotundos\tM\t\tmuito\r\n'
    await app.electron.evaluate(({ clipboard }, text) => clipboard.writeText(text), copied)
    await cell(1, 1).click()
    await type('Control+v')
    await expect(cell(1, 1)).toHaveAttribute('title', /já existe/)
    await expect(cell(2, 2)).toHaveAttribute('title', /não consta da lista/)
    await expect(cell(2, 5)).toHaveAttribute('aria-invalid', 'true')
    await expect(cell(2, 9)).toHaveAttribute('title', /NOITE-1 está cheia/)
    await type('Control+c')
    await expect
      .poll(() => app.electron.evaluate(({ clipboard }) => clipboard.readText()))
      .toMatch(/^MZ-023\tDesmodus rotundus\tFêmea\t\t\r?\nMZ-025/)
    await cell(1, 8).getByRole('img').click()
    await expect(cell(2, 9)).not.toHaveAttribute('title')
    await type('Control+z')
    await expect(cell(2, 9)).toHaveAttribute('title', /cheia/)
    await press(page, 'Salvar tudo')
    await expect(page.getByText('Nada foi salvo: a grade tem 4 erros.')).toBeVisible()
    await expect(cell(1, 1)).toBeFocused()
    await type('ArrowRight', 'art')
    await expect(page.getByRole('option', { name: /Artibeus lituratus/ })).toBeVisible()
    await app.screenshot('entry-problems')
    await type('Escape')
  })

  await test.step('a cell that is still being typed outlives a lock and a crash', async () => {
    await cell(4, 1).click()
    await type('MZ-0')
    await app.call('session.lock')
    await page.getByPlaceholder('Digite sua senha').fill(EXAMPLE_ACCOUNT.password)
    await type('Enter')
    await expect(cell(4, 1).getByRole('textbox')).toBeFocused()
    await type('77')
    const drafts = join(app.dataFolder, 'drafts')
    const files = () => readdirSync(drafts).filter((name) => name.endsWith('.json'))
    await expect
      .poll(() =>
        files()
          .map((name) => readFileSync(join(drafts, name), 'utf8'))
          .join(),
      )
      .toContain('MZ-077')
    const pid = await app.electron.evaluate(() => process.pid)
    const closed = app.electron.waitForEvent('close')
    process.kill(pid, 'SIGKILL')
    await closed
    await app.launch()
    page = app.page
  })

  await test.step('the next person sees none of it, and its author finds it again', async () => {
    await app.signOut()
    await app.signIn(PARTNER)
    await app.goto('/grade')
    for (const row of [1, 4]) await expect(cell(row, 1)).toHaveText('')
    await expect(input(header(), 'project')).toHaveValue('')
    await app.signOut()
    await app.signIn(EXAMPLE_ACCOUNT)
    await app.goto('/grade')
    await expect(cell(1, 2)).toHaveText('Desmodus rotundus')
    await expect(cell(2, 5)).toHaveText('muito')
    await expect(cell(4, 1)).toHaveText('MZ-077')
    await expect(input(header(), 'project')).toHaveValue('Grutas')
  })
})

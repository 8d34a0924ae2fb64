import { expect, type Locator, type Page } from '@playwright/test'

export const formOf = (page: Page, name: string) => page.getByRole('form', { name, exact: true })

/** The input of a catalogue field. In a table of rows, `scope` is the row. */
export const input = (scope: Locator, name: string) =>
  scope.locator(`[data-path="${name}"], [data-path$=".${name}"]`).first()

export const press = (scope: Page | Locator, name: string) =>
  scope.getByRole('button', { name, exact: true }).click()

/** A value is what a person types and then reads back, or a pair of the two. A boolean is a tick. */
const sides = (value) => (Array.isArray(value) ? value : [value, value])

export async function fill(scope: Locator, values) {
  for (const [name, value] of Object.entries(values)) {
    const [typed] = sides(value)
    const field = input(scope, name)
    if (name === 'pathway' && (await field.getAttribute('type')) === 'checkbox') {
      await scope.getByRole('checkbox', { name: typed, exact: true }).check()
    } else if (typeof typed === 'boolean') await field.setChecked(typed)
    else if (await field.evaluate((element) => element.matches('select')))
      await field.selectOption({ label: typed })
    else if (name.endsWith('scientific_name')) {
      await field.fill(typed)
      await scope
        .page()
        .getByRole('option', { name: sides(value)[1] })
        .first()
        .click()
    } else {
      await field.fill(typed)
      await field.blur()
    }
  }
}

function shownValues(root: Element) {
  const shown = {}
  for (const field of root.querySelectorAll<HTMLInputElement & HTMLSelectElement>('[data-path]')) {
    const name = field.dataset.path.split('.').at(-1)
    if (field.type !== 'checkbox') shown[name] ??= field.selectedOptions?.[0]?.label ?? field.value
    else if (name !== 'pathway') shown[name] = field.checked
    else if (field.checked) shown[name] = field.labels[0].textContent
  }
  return shown
}

export async function expectShown(scope: Locator, values) {
  const expected = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, sides(value)[1]]))
  await expect.poll(() => scope.evaluate(shownValues)).toMatchObject(expected)
}

export const HOST = {
  institution_code: 'UFX',
  scientific_name: 'Desmodus rotundus',
  sex: 'F',
  state_province: 'SP',
  municipality: 'Campinas',
}
const SAMPLE = {
  material_sample: 'sangue',
  event_date: '2024-03-05',
  recorded_by: 'Caio Fictício',
  transport: 'gelo_seco',
}

/** A record as incomplete as an old import's: the host has no id, date, condition or destination. */
export async function seedRecord(app, tubes) {
  const host = await app.call('hosts.save', { values: HOST })
  const sample = await app.call('samples.save', { values: { ...SAMPLE, hospedeiro: host.id } })
  const materialSampleId = sample.material_sample_id
  for (let number = 1; number <= tubes; number += 1)
    await app.call('aliquots.save', { materialSampleId, values: { material_entity: number } })
  return { host, sample, materialSampleId }
}

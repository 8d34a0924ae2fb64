import { fill } from './deposit-forms.ts'

const BOX = { freezer: 'Botijão', rack: null, box: 'CAMPO-1' }
const KIT = {
  name: 'Morcegos',
  columns: ['measurement_value_weight'],
  samples: ['swab_oral', 'sangue'].map((material_sample) => ({
    material_sample,
    transport: 'nitrogenio_liquido',
    tubes: 1,
    preparations: 'etanol',
    pathway: 'mesma_instituicao',
    boxes: [BOX],
  })),
}

export async function addKit(app) {
  await app.call('tubes.saveBox', { ...BOX, rows: 9, columns: 9 })
  return app.call('kits.create', KIT)
}

export async function chooseKit(app) {
  await app.goto('/grade')
  await app.page.getByRole('combobox', { name: 'Kit' }).selectOption({ label: `Kit: ${KIT.name}` })
}

/** With the kit chosen and the header filled in. */
export async function openGrid(app) {
  await chooseKit(app)
  const header = { event_date: '05/03/2024', state_province: 'SP', municipality: 'Campinas' }
  await fill(app.page.getByRole('region', { name: 'Dados comuns a todos os animais' }), header)
}

export function cellOf({ page }, row, column) {
  return page.locator(`[aria-rowindex="${row + 1}"] > [aria-colindex="${column + 1}"]`)
}

export async function hostOf(app, code) {
  const [{ record_id: id }] = await app.call('tubes.find', { code })
  return (await app.call('records.detail', { kind: 'sample', id })).hospedeiro
}

export async function weigh(app, code, measurement_value_weight) {
  const { uuid } = await hostOf(app, code)
  await app.call('changes.save', {
    changes: [{ entity: 'host', uuid, values: { measurement_value_weight } }],
  })
}

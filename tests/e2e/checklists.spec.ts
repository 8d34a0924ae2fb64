import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import ExcelJS from 'exceljs'
import { expect, test } from '../support/app.ts'

test('an administrator loads a checklist, after correcting its sheet and columns', async ({
  adminApp: app,
}) => {
  const { page } = app
  const workbook = new ExcelJS.Workbook()
  workbook
    .addWorksheet('Aves')
    .addRows([['Espécie'], ['Struthio camelus'], ['Pavo cristatus'], ['Numida meleagris']])
  workbook
    .addWorksheet('Morcegos')
    .addRows([
      ['Lista fictícia de morcegos'],
      ['Ordem', 'Família', 'Nome científico', 'Como é chamado', 'Sinônimos'],
      [
        'Chiroptera',
        'Pteropodidae',
        'Pteropus vampyrus (Linnaeus, 1758)',
        'raposa-voadora',
        'Vespertilio vampyrus',
      ],
      ['Chiroptera', 'Pteropodidae', 'Eidolon helvum', 'morcego-cor-de-palha'],
      ['Chiroptera', 'Pteropodidae', 1758],
    ])
  const [list, broken] = [join(app.folder, 'lista.xlsx'), join(app.folder, 'quebrada.xlsx')]
  await workbook.xlsx.writeFile(list)
  writeFileSync(broken, '')
  const load = page.getByRole('button', { name: 'Carregar lista' })

  await app.goto('/administracao/taxonomia')
  await expect(page.getByRole('row', { name: /Hospedeiros Lista inicial/ })).toBeVisible()
  await app.answerOpenDialog(broken)
  await page.getByRole('button', { name: 'Escolher arquivo' }).click()
  await expect(page.getByText('O arquivo está vazio')).toBeVisible()
  await expect(load).toBeDisabled()
  await page.getByRole('button', { name: 'Cancelar' }).click()

  await app.answerOpenDialog(list)
  await page.getByRole('button', { name: 'Escolher arquivo' }).click()
  await expect(page.getByText('3 nomes válidos')).toBeVisible()
  await page.getByLabel('Aba', { exact: true }).selectOption('Morcegos')
  await expect(page.getByText('Morcegos!C5: "1758" não é um nome científico.')).toBeVisible()
  await page.getByLabel('Família').selectOption({ label: 'Nenhuma' })
  await page.getByLabel('Nomes comuns').selectOption({ label: 'D: Como é chamado' })
  await expect(
    page.getByRole('row', {
      name: 'Pteropus vampyrus raposa-voadora Mammalia › Chiroptera Vespertilio vampyrus',
    }),
  ).toBeVisible()
  await app.screenshot('checklist-preview')
  await app.checkAccessibility()

  await load.click()
  await expect(page.getByText('Lista carregada: 2 nomes novos e 0 atualizados.')).toBeVisible()
  await expect(page.getByRole('row', { name: 'Hospedeiros lista.xlsx, aba Morcegos 2' })).toBeVisible()
  await app.screenshot('checklists')
  expect(await app.call('taxonomy.search', { query: 'vespertilio vamp' })).toMatchObject([
    { scientific_name: 'Pteropus vampyrus', vernacular_name: 'raposa-voadora' },
  ])
  expect(await app.call('taxonomy.search', { query: 'struthio' })).toEqual([])
})

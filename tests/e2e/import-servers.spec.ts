import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import XLSX from '@e965/xlsx'
import { ADMIN, expect, test } from '../support/app.ts'
import { importDialog, sheetWorkerPid, writeWorkbook } from '../support/import-dialog.ts'
import { startProxy } from '../support/proxy.ts'

function workbookOf(path: string, towns: Record<string, string>) {
  const animals = Object.entries(towns)
  return writeWorkbook(path, {
    Hospedeiros: [
      ['ID Hospedeiro', 'Instituição', 'Espécie', 'UF', 'Município'],
      ...animals.map(([id, town]) => [id, 'INST', 'Desmodus rotundus', 'SP', town]),
    ],
    Amostras: [['Hospedeiro', 'Tipo de amostra'], ...animals.map(([id]) => [id, 'Sangue'])],
  })
}

test('an import survives the lock; a cancel, a killed sheet worker or a sign-out writes nothing', async ({
  app,
  labServer,
}) => {
  const proxy = await startProxy(labServer.url)
  await labServer.addUser(ADMIN)
  await app.connectTo(proxy.url)
  await app.signIn(ADMIN)
  const dialog = importDialog(app)
  const { root, button } = dialog
  const file = await workbookOf(join(app.folder, 'campanha.xlsx'), { A1: 'Campinas', A2: 'Campnas' })
  const stored = async () => (await app.call('hosts.search', { search: 'Desmodus' })).length

  await test.step('kill -9 of the sheet worker while rows are on their way', async () => {
    await dialog.open()
    await dialog.choose(file)
    await expect(button('Importar só as linhas válidas')).toBeEnabled()
    const staging = proxy.hold(/\/batches\/1\//)
    await button('Usar Campinas').click()
    await staging.reached
    await expect(root.getByRole('status')).toHaveText('Enviando as linhas...')
    await app.screenshot('import-progress')
    process.kill(await sheetWorkerPid(app), 'SIGKILL')
    await expect(root.getByRole('alert')).toContainText(
      'O leitor de planilhas foi encerrado de forma inesperada',
    )
    staging.release()
    await expect(button('Importar')).toBeDisabled()
    await expect.poll(() => proxy.requestsTo(/\/cancel\//).length).toBeGreaterThan(0)
    expect(await stored()).toBe(0)
    expect(await app.call('imports.history', { page: 1, page_size: 5 })).toMatchObject({ count: 0 })
  })

  await test.step('the file opens again with its fix, and a comparison can be cancelled', async () => {
    const preview = proxy.hold(/\/preview\//)
    await button('Conferir de novo').click()
    await preview.reached
    await button('Cancelar').click()
    await expect(root.getByText('Falta conferir de novo antes de importar.')).toBeVisible()
    preview.release()
    await button('Conferir de novo').click()
    await expect(root.getByText('Arquivo válido, pronto para importar.')).toBeVisible()
    expect(await stored()).toBe(0)
  })

  await test.step('the commit goes on behind the lock screen', async () => {
    const commit = proxy.hold(/\/commit\//)
    await button('Importar').click()
    await commit.reached
    await expect(button('Fechar')).toBeDisabled()
    await app.call('session.lock')
    expect(JSON.stringify(await app.call('app.state'))).toContain('importação em andamento')
    commit.release()
    await expect(app.page.getByText('Importação concluída com sucesso!').first()).toBeAttached()
    await expect(app.page.getByText('Importação concluída com sucesso!').first()).toBeHidden()
    await app.call('session.unlock', { password: ADMIN.password })
    await expect(app.page.getByText('de 2 registros')).toBeVisible()
    await expect(root).toBeHidden()
  })

  await test.step('the worker, and the file in it, go when the person leaves', async () => {
    await dialog.open()
    await dialog.choose(await workbookOf(join(app.folder, 'outra.xlsx'), { B1: 'Campinas' }))
    // The repair made to the last file was saved with its mapping, which is shown first.
    await button('Conferir os dados').click()
    await expect(button('Importar')).toBeEnabled()
    expect(await sheetWorkerPid(app)).toBeDefined()
    await app.page.evaluate(() => void window.bionabio.invoke('session.signOut'))
    await expect.poll(() => sheetWorkerPid(app)).toBeUndefined()
    await app.page.getByRole('heading', { name: 'Acesso ao BIONABIO' }).waitFor()
    await app.signIn(ADMIN)
    expect(await stored()).toBe(2)
  })
  await proxy.close()
})

test('a base server gets the original file, or a generated one after a fix', async ({ app, labServer }) => {
  const proxy = await startProxy(labServer.url, { base: true })
  await labServer.addUser(ADMIN)
  await app.connectTo(proxy.url)
  await app.signIn(ADMIN)
  const dialog = importDialog(app)
  const { root, button } = dialog
  const lastUpload = () => proxy.requestsTo(/^\/api\/data-import\/$/).at(-1)
  const sound = await workbookOf(join(app.folder, 'boa.xlsx'), { A1: 'Campinas' })

  await test.step('validate, import and poll', async () => {
    await dialog.open()
    await expect(button('Histórico de importações')).toBeHidden()
    await dialog.choose(sound)
    expect(await dialog.importCleanly()).toContain('Hospedeiros1 criado')
    expect((await lastUpload().file()).equals(readFileSync(sound))).toBe(true)
    expect(proxy.requestsTo(/\/status\/$/)[0].at - lastUpload().at).toBeGreaterThanOrEqual(1990)
  })

  await test.step('a file that the server refuses is fixed here', async () => {
    await dialog.open()
    await dialog.choose(await workbookOf(join(app.folder, 'ruim.xlsx'), { B1: 'Campnas' }))
    await expect(root.getByRole('alert')).toContainText('Hospedeiros!E2: ')
    await expect(button('Importar')).toBeDisabled()
    await app.screenshot('import-base-server')
    await app.checkAccessibility()
    await button('Mapear ou corrigir aqui').click()
    await button('Usar Campinas').click()
    await dialog.importCleanly()
    const { Sheets } = XLSX.read(await lastUpload().file())
    expect(XLSX.utils.sheet_to_csv(Sheets.Hospedeiros)).toContain('Campinas')
    await expect(app.page.getByText('de 2 registros')).toBeVisible()
  })

  await test.step("the server's failures are shown in its words", async () => {
    await dialog.open()
    const mend = proxy.answer(/\/validate\/$/, 500, { detail: 'Disco cheio' })
    await dialog.choose(sound)
    await expect(root.getByRole('alert')).toHaveText('Erro ao validar: Disco cheio')
    mend()
    await button('Conferir de novo').click()
    const sheet_errors = [{ sheet: 'Amostras', message: 'Aba ilegível' }]
    proxy.answer(/\/status\/$/, 200, { status: 'failed', import_summary: { sheet_errors } })
    await button('Importar').click()
    await expect(dialog.result).toContainText('Importação falhou. Verifique os erros abaixo.')
    await expect(dialog.result).toContainText('Amostras: Aba ilegível')
  })
  await proxy.close()
})

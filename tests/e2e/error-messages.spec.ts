import { join } from 'node:path'
import { WIRE } from '../../preload/wire.ts'
import { ADMIN, expect, test } from '../support/app.ts'
import { clientOf, depositRecord } from '../support/base-record.ts'
import { BIRD } from '../support/deposit-animals.ts'
import { fill, formOf, input, press } from '../support/deposit-forms.ts'
import { importDialog, writeWorkbook } from '../support/import-dialog.ts'
import { watchMessages } from '../support/messages.ts'
import { startProxy } from '../support/proxy.ts'

const BROKEN = { detail: 'Disco cheio' }
const ONE_DIAGNOSIS = /\/diagnosticos\/\d+\/$/

/** A fault inside the app, which no server can cause: the channel answers with `error`, or without one not at all. */
function breakChannel(app, name, error?) {
  return app.electron.evaluate(
    ({ ipcMain }, [wire, broken, error]) => {
      const answer = ipcMain._invokeHandlers.get(wire)
      ipcMain.removeHandler(wire)
      ipcMain.handle(wire, (event, name, ...rest) => {
        if (name !== broken) return answer(event, name, ...rest)
        if (!error) throw new Error('No answer')
        return { ok: false, error }
      })
    },
    [WIRE.action, name, error],
  )
}

test('each failure that a screen words is shown there', async ({ app, labServer }) => {
  const proxy = await startProxy(labServer.url, { base: true })
  await labServer.addUser(ADMIN)
  const { sample } = await depositRecord(await clientOf(labServer.url, ADMIN), ADMIN.name)
  await app.connectTo(proxy.url)
  await app.signIn(ADMIN)
  const { page } = app
  const expectMessage = await watchMessages(page)
  const modal = page.getByRole('dialog', { name: 'Editar Registro' })
  const refusal = page.getByRole('alert', { name: 'Erros de validação' })

  async function failing([pattern, method], act, message, status = 500, body: object = BROKEN) {
    const mend = proxy.answer(pattern, status, body, method)
    await act()
    await expectMessage(message)
    mend()
  }

  await test.step('a host', async () => {
    const form = formOf(page, 'Hospedeiro')
    const save = () => press(page, 'Salvar Hospedeiro')
    const saveDraft = () => press(page, 'Salvar Rascunho')
    await app.goto('/hospedeiro')
    await fill(form, BIRD.host)
    await failing([/\/hospedeiros\/$/], save, 'Erro ao salvar os dados do hospedeiro.', 500, {})
    const fields = { scientific_name: ['Nome recusado.', 'Use outro.'], lote: ['Falta o lote.'] }
    await failing([/\/hospedeiros\/$/], save, 'Erros de validação', 400, fields)
    await expect(refusal.getByRole('listitem')).toHaveText([
      'Espécie: Nome recusado. Use outro.',
      'lote: Falta o lote.',
    ])
    await expect(input(form, 'scientific_name')).toHaveAttribute('aria-invalid', 'true')
    await failing([/save_draft/], saveDraft, 'Erro ao salvar rascunho do hospedeiro.', 500, {})
    await saveDraft()
    await expectMessage('Rascunho de hospedeiro salvo com sucesso!')
  })

  await test.step('a record and its aliquots', async () => {
    const mend = proxy.answer(/\/aliquotas\/\?/, 500, BROKEN)
    await failing([/\/detalhes\//], () => app.goto(`/registros?edit=${sample.id}`), 'Erro: Disco cheio')
    await expect(modal).toContainText('Erro ao carregar dados do registro')
    await press(modal, 'Tentar novamente')
    await expectMessage('Erro ao carregar alíquotas')
    mend()
    await press(modal, 'Tentar novamente')

    await fill(formOf(page, 'Alíquotas'), { storage_location: 'Freezer 9' })
    const save = () => press(modal, 'Salvar (1)')
    await failing(
      [/\/aliquotas\//, 'PUT'],
      save,
      'Erro no salvamento: Erro ao atualizar alíquota: Disco cheio',
    )
    async function remove() {
      await press(modal, 'Deletar a alíquota #1')
      await press(page.getByRole('dialog', { name: 'Deletar alíquota' }), 'Deletar')
      await expect(page.getByRole('dialog', { name: 'Deletar alíquota' })).toBeHidden()
    }
    await failing([/\/aliquotas\//, 'DELETE'], remove, 'Sem permissão para deletar alíquota', 403)
    await remove()
    await expectMessage('Alíquota deletada com sucesso')
  })

  await test.step('a diagnosis', async () => {
    await modal.getByRole('tab', { name: 'Diagnósticos (1)' }).click()
    async function remove() {
      await press(modal, 'Excluir')
      await press(page.getByRole('dialog', { name: 'Excluir diagnóstico' }), 'Excluir')
    }
    await failing([ONE_DIAGNOSIS], remove, 'Erro ao excluir diagnóstico')
    await failing([ONE_DIAGNOSIS], () => press(modal, 'Editar'), 'Erro ao carregar diagnóstico: Disco cheio')
    await press(modal, 'Editar')
    const form = formOf(page, 'Diagnóstico')
    await fill(form, { storage_location: 'Freezer 8' })
    const save = () => press(form, 'Salvar Diagnóstico')
    await failing([ONE_DIAGNOSIS, 'PUT'], save, 'Local fechado.', 400, {
      storage_location: ['Local fechado.'],
    })
    await expect(input(form, 'storage_location')).toHaveAttribute('aria-invalid', 'true')
    await app.goto('/registros')
    await expect(modal).toBeHidden()
  })

  await test.step('an import and its template', async () => {
    const dialog = importDialog(app)
    const saveTemplate = () => dialog.button('Baixar template').click()
    await dialog.open()
    await app.answerSaveDialog(join(app.folder, 'modelo.xlsx'))
    await failing([/\/template\//], saveTemplate, 'Erro ao baixar template: Disco cheio')
    await app.electron.evaluate(({ dialog }) => {
      dialog.showSaveDialog = () => Promise.reject(new Error('The dialog could not open'))
    })
    await saveTemplate()
    await expectMessage('Ocorreu um erro inesperado. Tente novamente.')

    await dialog.choose(
      await writeWorkbook(join(app.folder, 'boa.xlsx'), {
        Hospedeiros: [
          ['ID Hospedeiro', 'Instituição', 'Espécie', 'UF', 'Município'],
          ['A1', 'INST', 'Ara ararauna', 'SP', 'Campinas'],
        ],
      }),
    )
    await failing(
      [/\/data-import\/$/],
      () => dialog.button('Importar').click(),
      'Erro na importação: Disco cheio',
    )

    const errors = Array.from({ length: 13 }, (_, row) => `Linha ${row + 2} sem espécie`)
    const sheets = [
      'instituicoes',
      'hospedeiros',
      'amostras',
      'aliquotas',
      'diagnosticos',
      'patogenos',
      'laboratorios',
    ]
    const details = Object.fromEntries(
      sheets.map((sheet) => [
        sheet,
        { created: 2, updated: 1, errors: sheet === 'hospedeiros' ? errors : [] },
      ]),
    )
    await dialog.button('Conferir de novo').click()
    proxy.answer(/\/status\/$/, 200, { status: 'completed', import_summary: { details } })
    await dialog.button('Importar').click()
    await expect(dialog.result).toContainText('Importação concluída com erros')
    await expect(dialog.result.getByText(/2 criad/)).toHaveCount(sheets.length)
    await expect(dialog.result.getByText(/sem espécie/)).toHaveCount(10)
    await expect(dialog.result).toContainText('... e mais 3 erros')
    await expect(dialog.result).toContainText(/IDs.*existem/)
    await page.keyboard.press('Escape')
    await expect(dialog.root).toBeHidden()
  })

  await test.step("faults of the app's own", async () => {
    await breakChannel(app, 'records.delete', { code: 'UNKNOWN_ERROR', message: '' })
    await press(page, `Remover: ${sample.material_sample_id}`)
    await press(page.getByRole('dialog'), 'Remover')
    await expectMessage('Erro inesperado: Erro desconhecido')
    await breakChannel(app, 'records.list')
    await app.goto('/registros?search=morcego')
    await expectMessage('Erro ao carregar registros')
    await expect(page.getByRole('table', { name: 'Registros' })).toBeHidden()
    await expect(page.getByRole('button', { name: 'Tentar novamente' })).toBeVisible()
  })

  await test.step('the guard waits while a kept session is validated', async () => {
    // That lasts only as long as the keychain takes to answer, so the state is announced from here.
    const state = await app.call('app.state')
    const window = await app.electron.browserWindow(page)
    const announce = (next) =>
      window.evaluate((it, sent) => it.webContents.send('event:app.state', sent), next)
    await announce({ ...state, session: { ...state.session, validating: true } })
    await expect(page.getByRole('main')).toHaveText('Validando sessão...')
    await announce(state)
    await expect(page.getByRole('heading', { name: 'Meus Registros' })).toBeVisible()
  })
  await proxy.close()
})

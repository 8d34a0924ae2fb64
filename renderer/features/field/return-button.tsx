import { Button } from '@mantine/core'
import { describeUnsent, hasUnsent } from '../../../electron/domain/field/unsent.ts'
import type { ValueOf } from '../../../preload/contract.ts'
import { call } from '../../ui/call.ts'
import { ask } from '../../ui/confirm.tsx'
import { notifyError } from '../../ui/notify.tsx'
import { useAction } from '../../ui/use-call.ts'
import { SYNCED } from './wording.ts'

const CANCEL = { value: null, label: 'Cancelar', variant: 'default' } as const
const KEEP = { value: 'keep', label: 'Voltar e guardar a cópia' } as const

function askAbout({ unsent, reached }: ValueOf<'field.checkReturn'>) {
  if (!hasUnsent(unsent)) {
    const message = (
      <>
        O laboratório já tem tudo o que foi feito aqui. Apague a cópia, ou guarde-a para a próxima viagem.
        {!reached && (
          <p>
            Ele está fora de alcance: sem a cópia, este computador só volta a trabalhar com rede. Se apagá-la,
            revogue-a depois na lista de lá.
          </p>
        )}
      </>
    )
    return ask({ title: 'Voltar ao laboratório', message }, [
      { ...CANCEL, focused: !reached },
      { ...KEEP, variant: 'default' },
      { value: 'discard', label: 'Voltar e apagar', focused: reached },
    ])
  }
  const message = (
    <>
      O laboratório ainda não tem:{' '}
      <b>{unsent ? describeUnsent(unsent) : 'o que a cópia não pôde informar'}</b>.
      {Boolean(unsent?.drafts) && (
        <p>Um rascunho só vai depois que o seu autor o salva, na grade ou no formulário.</p>
      )}
      <p>
        A cópia guardada mantém tudo isso, para enviar depois. Se for descartada, isso não chega ao
        laboratório.
      </p>
    </>
  )
  return ask({ title: 'Há trabalho não enviado', message }, [
    { ...CANCEL, focused: true },
    ...(unsent ? [{ value: 'discard', label: 'Descartar', color: 'red', variant: 'light' } as const] : []),
    KEEP,
  ])
}

async function goBack(found: ValueOf<'field.checkReturn'>): Promise<void> {
  const answer = await askAbout(found)
  if (answer === 'keep') await call('field.leave')
  else if (answer && found.unsent) await call('field.discard', found.unsent)
}

export function ReturnButton() {
  const check = useAction('field.checkReturn', {
    invalidates: SYNCED,
    onSuccess: (found) => goBack(found).catch(notifyError),
    onError: (error) => notifyError(error),
  })
  return (
    <Button variant="default" loading={check.isPending} onClick={() => check.mutate()}>
      Voltar ao laboratório
    </Button>
  )
}

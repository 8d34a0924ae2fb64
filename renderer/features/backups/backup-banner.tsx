import { Button, Group } from '@mantine/core'
import { Link, useMatch } from 'react-router-dom'
import { Banner } from '../../ui/banner.tsx'
import { notifyError } from '../../ui/notify.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'
import { describeAge } from './age.ts'

const PAGE = '/administracao/copias'

function PageButton({ children }: { children: string }) {
  return (
    !useMatch(PAGE) && (
      <Button component={Link} to={PAGE} size="compact-sm" variant="default">
        {children}
      </Button>
    )
  )
}

function SecondDiskQuestion() {
  const decline = useAction('backups.configure', {
    invalidates: ['backups.status'],
    onError: (error) => notifyError(error),
  })
  return (
    <Banner
      action={
        <Group gap="xs" wrap="nowrap" flex="none">
          <PageButton>Escolher outro disco</PageButton>
          <Button
            size="compact-sm"
            variant="default"
            onClick={() => decline.mutate({ second_disk_declined: true })}
          >
            Manter neste disco
          </Button>
        </Group>
      }
    >
      As cópias de segurança estão no mesmo disco do banco de dados: se ele falhar, tudo se perde. Use outro
      disco ou uma pasta da rede.
    </Banner>
  )
}

/** Backups that fail in silence are found out on the day they are needed. */
export default function BackupBanner() {
  const { data } = useCall('backups.status', undefined, { refetchInterval: 10 * 60_000 })
  if (!data?.supported) return null
  if (!data.failure && !data.disk_full)
    return data.same_disk && !data.second_disk_declined && <SecondDiskQuestion />
  const [last] = data.backups
  return (
    <Banner color="red" action={<PageButton>Ver cópias</PageButton>}>
      {data.disk_full && 'O disco do banco de dados está cheio. Libere espaço nele. '}
      {data.failure && 'A última cópia de segurança falhou. '}
      {last ? `A última cópia boa foi feita ${describeAge(last.made_at)}.` : 'Ainda não há nenhuma cópia.'}
    </Banner>
  )
}

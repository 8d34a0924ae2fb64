import { Button } from '@mantine/core'
import { Link } from 'react-router-dom'
import { Banner } from '../../ui/banner.tsx'
import { useCall } from '../../ui/use-call.ts'
import { describeAge } from './age.ts'

/** Backups that fail in silence are found out on the day they are needed. */
export default function BackupBanner() {
  const { data } = useCall('backups.status', undefined, { refetchInterval: 10 * 60_000 })
  if (!data?.supported || !data.failure) return null
  const [last] = data.backups
  return (
    <Banner
      action={
        <Button component={Link} to="/administracao/copias" size="compact-sm" variant="default">
          Ver cópias
        </Button>
      }
    >
      A última cópia de segurança falhou.{' '}
      {last ? `A última boa foi feita ${describeAge(last.made_at)}.` : 'Ainda não há nenhuma cópia.'}
    </Banner>
  )
}

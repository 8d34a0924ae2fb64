import { Button } from '@mantine/core'
import { Link } from 'react-router-dom'
import { Banner } from '../../ui/banner.tsx'
import { useCall } from '../../ui/use-call.ts'

/** The key that protects the password is in no backup, so another computer does not have it. */
export default function SmtpBanner() {
  const smtp = useCall('smtp.get', undefined).data?.smtp
  if (!smtp?.username || smtp.has_password) return null
  return (
    <Banner
      action={
        <Button component={Link} to="/administracao/email" size="compact-sm" variant="default">
          Digitar a senha
        </Button>
      }
    >
      Nenhum e-mail está sendo enviado: a senha do servidor SMTP precisa ser digitada de novo, pois a chave
      que a protegia não está neste servidor.
    </Banner>
  )
}

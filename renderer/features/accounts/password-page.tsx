import { CardPage } from '../../ui/page.tsx'
import { PasswordForm } from './password-form.tsx'

export default function PasswordPage() {
  return (
    <CardPage
      title="Redefinir senha"
      description="Você entrou com uma senha temporária. Digite-a como senha atual e escolha uma senha só sua para continuar."
      width={460}
    >
      <PasswordForm />
    </CardPage>
  )
}

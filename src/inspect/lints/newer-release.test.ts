import { faultsOf, sound, widget } from '../testing/scripts.ts'

const faulty = faultsOf('newer-release')
const on = (release) => ({ object: widget(), release })
const components = 'function GetComponents(obj) return {} end'
const quantity = `
  local kube = require("kube")
  function GetReplicas(obj)
    return kube.getResourceQuantity("2") + kube.getResourceQuantity("1")
  end`

faulty('an operation', components, on('1.14'), {
  marks: 'GetComponents',
  says: 'InterpretComponent needs Karmada 1.15',
})
faulty('a kube function, once for all its calls', quantity, on('1.9'), {
  marks: 'kube.getResourceQuantity',
  says: 'needs Karmada 1.11, and you run 1.9',
})
faulty('a library', 'function GetReplicas(obj) return math.floor(1.5) end', on('1.5.0'), {
  marks: 'math.floor',
  says: 'needs Karmada 1.6 or 1.4.3 or 1.5.1',
})

sound('a library that a patch brought', 'function GetReplicas(obj) return math.floor(1.5) end', on('1.5.1'))
sound('a minor release, as its last patch', 'function GetReplicas(obj) return math.floor(1.5) end', on('1.4'))
sound('the release that brought the operation', components, on('1.15'))
sound('the release that brought the function', quantity, on('1.11'))

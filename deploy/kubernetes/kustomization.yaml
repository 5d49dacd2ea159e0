# The service on Kubernetes, with a Postgres of your own. See docs/kubernetes.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: gps

resources:
  - namespace.yaml
  - workloads.yaml
  - services.yaml
  - availability.yaml
  - network-policies.yaml

labels:
  - pairs: {app.kubernetes.io/name: gps}
    includeSelectors: true

patches:
  - path: pod.yaml
    target: {kind: Deployment}

images:
  - {name: gps-server, newName: registry.example.org/gps-server, newTag: "0.1.0"}

# Its name has a hash of the settings, so a change to one replaces the pods.
configMapGenerator:
  - name: gps
    envs: [settings.env]

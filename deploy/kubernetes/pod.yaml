# What every deployment has in common.
apiVersion: apps/v1
kind: Deployment
metadata: {name: any}
spec:
  # Peers find a new pod in the DNS, which may be cached for 30 seconds. An old one stays until then.
  minReadySeconds: 35
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  template:
    spec:
      automountServiceAccountToken: false
      # The service `gps` would otherwise set variables that begin with GPS_.
      enableServiceLinks: false
      # GPS_LINGER_SECONDS, ten seconds for the requests under way, and some to spare.
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 10728
        runAsGroup: 10728
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: gps}
          matchLabelKeys: [pod-template-hash]
      # Uploads of Yahtzee games wait here.
      volumes:
        - name: scratch
          emptyDir: {sizeLimit: 2Gi}
      containers:
        - name: server
          image: gps-server
          args: [serve]
          envFrom:
            - configMapRef: {name: gps}
            - secretRef: {name: gps}
          # A house tells its peers this address.
          env:
            - name: GPS_OWN_HOST
              valueFrom: {fieldRef: {fieldPath: status.podIP}}
          volumeMounts:
            - {name: scratch, mountPath: /tmp}
          ports:
            - {name: api, containerPort: 1728}
            - {name: metrics, containerPort: 9728}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          # The port answers only once the database is migrated and the scoreboards are loaded.
          startupProbe:
            httpGet: {path: /healthz, port: api}
            periodSeconds: 2
            failureThreshold: 300
          readinessProbe:
            httpGet: {path: /readyz, port: api}
            periodSeconds: 2
            timeoutSeconds: 3
          # It does not ask Postgres, since a restart would not mend that.
          livenessProbe:
            httpGet: {path: /healthz, port: api}
            timeoutSeconds: 5

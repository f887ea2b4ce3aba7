objects:
- kind: Deployment
  apiVersion: apps/v1
  metadata:
    name: chat-kserve
    namespace: default
    labels:
      app.kubernetes.io/component: llminferenceservice-workload
      app.kubernetes.io/name: chat
      app.kubernetes.io/part-of: llminferenceservice
      kserve.io/component: workload
      llm-d.ai/role: both
  spec:
    selector:
      matchLabels:
        app.kubernetes.io/component: llminferenceservice-workload
        app.kubernetes.io/name: chat
        app.kubernetes.io/part-of: llminferenceservice
        kserve.io/component: workload
        llm-d.ai/role: both
    template:
      metadata:
        labels:
          app.kubernetes.io/component: llminferenceservice-workload
          app.kubernetes.io/name: chat
          app.kubernetes.io/part-of: llminferenceservice
          kserve.io/component: workload
          llm-d.ai/role: both
      spec:
        volumes:
        - name: tls-certs
          secret:
            secretName: chat-kserve-self-signed-certs
        - name: kserve-provision-location
          emptyDir: {}
        initContainers:
        - name: modelcar-init
          image: registry.example/models/tiny:1
          args:
          - sh
          - -c
          - 'echo ''Pre-fetching modelcar registry.example/models/tiny:1: '' && [ -d /models ] && [ "$$(ls -A /models)" ] && echo ''OK ... Prefetched and valid (/models exists)'' || (echo ''NOK ... Prefetched but modelcar is invalid (/models does not exist or is empty)'' && exit 1)'
          resources:
            limits:
              cpu: 10m
              memory: 15Mi
            requests:
              cpu: 10m
              memory: 15Mi
          terminationMessagePolicy: FallbackToLogsOnError
        containers:
        - name: main
          image: registry.example/engine:1
          command:
          - sh
          - -c
          - 'serve both --name chat --port 8000 --drain 45 '
          ports:
          - containerPort: 8000
            protocol: TCP
          env:
          - name: LOG
            value: info
          - name: MODEL_INIT_MODE
            value: async
          resources: {}
          volumeMounts:
          - name: tls-certs
            readOnly: true
            mountPath: /tls
          - name: kserve-provision-location
            mountPath: /mnt
          readinessProbe:
            httpGet:
              path: /health
              port: 8000
              scheme: HTTP
          securityContext:
            runAsUser: 1010
        - name: modelcar
          image: registry.example/models/tiny:1
          args:
          - sh
          - -c
          - ln -sf /proc/$$$$/root/models /mnt/models && sleep infinity
          resources:
            limits:
              cpu: 10m
              memory: 15Mi
            requests:
              cpu: 10m
              memory: 15Mi
          volumeMounts:
          - name: kserve-provision-location
            mountPath: /mnt
          terminationMessagePolicy: FallbackToLogsOnError
          securityContext:
            runAsUser: 1010
        shareProcessNamespace: true
    strategy: {}
- kind: Service
  apiVersion: v1
  metadata:
    name: chat-kserve-workload-svc
    namespace: default
    labels:
      app.kubernetes.io/component: llminferenceservice-workload
      app.kubernetes.io/name: chat
      app.kubernetes.io/part-of: llminferenceservice
  spec:
    ports:
    - name: http
      protocol: TCP
      appProtocol: http
      port: 8000
      targetPort: 8000
    selector:
      app.kubernetes.io/name: chat
      app.kubernetes.io/part-of: llminferenceservice
      kserve.io/component: workload
    type: ClusterIP

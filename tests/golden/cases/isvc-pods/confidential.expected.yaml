objects:
- kind: Deployment
  apiVersion: apps/v1
  metadata:
    name: claim-predictor
    namespace: default
    labels:
      app: isvc.claim-predictor
      component: predictor
      serving.kserve.io/inferenceservice: claim
    annotations:
      internal.serving.kserve.io/confidential-enabled: 'true'
      internal.serving.kserve.io/confidential-resource-id: kbs:///models/key/iris
      internal.serving.kserve.io/storage-initializer-sourceuri: pvc://models/iris
      prometheus.kserve.io/port: '8080'
      serving.kserve.io/deploymentMode: Standard
  spec:
    selector:
      matchLabels:
        app: isvc.claim-predictor
    template:
      metadata:
        name: claim-predictor
        namespace: default
        labels:
          app: isvc.claim-predictor
          component: predictor
          serving.kserve.io/inferenceservice: claim
        annotations:
          internal.serving.kserve.io/confidential-enabled: 'true'
          internal.serving.kserve.io/confidential-resource-id: kbs:///models/key/iris
          internal.serving.kserve.io/storage-initializer-sourceuri: pvc://models/iris
          prometheus.kserve.io/port: '8080'
          serving.kserve.io/deploymentMode: Standard
      spec:
        containers:
        - name: kserve-container
          image: registry.example/classic:1
          args:
          - --model_name=claim
          - --model_dir=/mnt/models
          env:
          - name: INFERENCE_SERVICE_NAME
            value: claim
          resources:
            limits:
              cpu: '1'
              memory: 1Gi
            requests:
              cpu: 500m
              memory: 1Gi
          readinessProbe:
            tcpSocket:
              port: 8080
            timeoutSeconds: 1
            periodSeconds: 10
            successThreshold: 1
            failureThreshold: 3
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          imagePullPolicy: IfNotPresent
        restartPolicy: Always
        terminationGracePeriodSeconds: 30
        dnsPolicy: ClusterFirst
        securityContext: {}
        schedulerName: default-scheduler
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxUnavailable: 25%
        maxSurge: 25%
    revisionHistoryLimit: 10
    progressDeadlineSeconds: 600
- kind: Deployment
  apiVersion: apps/v1
  metadata:
    name: disabled-predictor
    namespace: default
    labels:
      app: isvc.disabled-predictor
      component: predictor
      serving.kserve.io/inferenceservice: disabled
    annotations:
      internal.serving.kserve.io/storage-initializer-sourceuri: s3://example-models/iris
      prometheus.kserve.io/port: '8080'
      serving.kserve.io/deploymentMode: Standard
  spec:
    selector:
      matchLabels:
        app: isvc.disabled-predictor
    template:
      metadata:
        name: disabled-predictor
        namespace: default
        labels:
          app: isvc.disabled-predictor
          component: predictor
          serving.kserve.io/inferenceservice: disabled
        annotations:
          internal.serving.kserve.io/storage-initializer-sourceuri: s3://example-models/iris
          prometheus.kserve.io/port: '8080'
          serving.kserve.io/deploymentMode: Standard
      spec:
        containers:
        - name: kserve-container
          image: registry.example/classic:1
          args:
          - --model_name=disabled
          - --model_dir=/mnt/models
          env:
          - name: INFERENCE_SERVICE_NAME
            value: disabled
          resources:
            limits:
              cpu: '1'
              memory: 1Gi
            requests:
              cpu: 500m
              memory: 1Gi
          readinessProbe:
            tcpSocket:
              port: 8080
            timeoutSeconds: 1
            periodSeconds: 10
            successThreshold: 1
            failureThreshold: 3
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          imagePullPolicy: IfNotPresent
        restartPolicy: Always
        terminationGracePeriodSeconds: 30
        dnsPolicy: ClusterFirst
        securityContext: {}
        schedulerName: default-scheduler
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxUnavailable: 25%
        maxSurge: 25%
    revisionHistoryLimit: 10
    progressDeadlineSeconds: 600
- kind: Deployment
  apiVersion: apps/v1
  metadata:
    name: image-predictor
    namespace: default
    labels:
      app: isvc.image-predictor
      component: predictor
      serving.kserve.io/inferenceservice: image
    annotations:
      internal.serving.kserve.io/confidential-enabled: 'true'
      internal.serving.kserve.io/confidential-resource-id: kbs:///models/key/iris
      internal.serving.kserve.io/storage-initializer-sourceuri: oci://registry.example/models/iris:3
      prometheus.kserve.io/port: '8080'
      serving.kserve.io/deploymentMode: Standard
  spec:
    selector:
      matchLabels:
        app: isvc.image-predictor
    template:
      metadata:
        name: image-predictor
        namespace: default
        labels:
          app: isvc.image-predictor
          component: predictor
          serving.kserve.io/inferenceservice: image
        annotations:
          internal.serving.kserve.io/confidential-enabled: 'true'
          internal.serving.kserve.io/confidential-resource-id: kbs:///models/key/iris
          internal.serving.kserve.io/storage-initializer-sourceuri: oci://registry.example/models/iris:3
          prometheus.kserve.io/port: '8080'
          serving.kserve.io/deploymentMode: Standard
      spec:
        containers:
        - name: kserve-container
          image: registry.example/classic:1
          args:
          - --model_name=image
          - --model_dir=/mnt/models
          env:
          - name: INFERENCE_SERVICE_NAME
            value: image
          resources:
            limits:
              cpu: '1'
              memory: 1Gi
            requests:
              cpu: 500m
              memory: 1Gi
          readinessProbe:
            tcpSocket:
              port: 8080
            timeoutSeconds: 1
            periodSeconds: 10
            successThreshold: 1
            failureThreshold: 3
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          imagePullPolicy: IfNotPresent
        restartPolicy: Always
        terminationGracePeriodSeconds: 30
        dnsPolicy: ClusterFirst
        securityContext: {}
        schedulerName: default-scheduler
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxUnavailable: 25%
        maxSurge: 25%
    revisionHistoryLimit: 10
    progressDeadlineSeconds: 600
- kind: Deployment
  apiVersion: apps/v1
  metadata:
    name: keyed-predictor
    namespace: default
    labels:
      app: isvc.keyed-predictor
      component: predictor
      serving.kserve.io/inferenceservice: keyed
    annotations:
      internal.serving.kserve.io/confidential-enabled: 'true'
      internal.serving.kserve.io/confidential-resource-id: kbs:///models/key/iris
      internal.serving.kserve.io/storage-initializer-sourceuri: s3://example-models/iris
      prometheus.kserve.io/port: '8080'
      serving.kserve.io/deploymentMode: Standard
  spec:
    selector:
      matchLabels:
        app: isvc.keyed-predictor
    template:
      metadata:
        name: keyed-predictor
        namespace: default
        labels:
          app: isvc.keyed-predictor
          component: predictor
          serving.kserve.io/inferenceservice: keyed
        annotations:
          internal.serving.kserve.io/confidential-enabled: 'true'
          internal.serving.kserve.io/confidential-resource-id: kbs:///models/key/iris
          internal.serving.kserve.io/storage-initializer-sourceuri: s3://example-models/iris
          prometheus.kserve.io/port: '8080'
          serving.kserve.io/deploymentMode: Standard
      spec:
        containers:
        - name: kserve-container
          image: registry.example/classic:1
          args:
          - --model_name=keyed
          - --model_dir=/mnt/models
          env:
          - name: INFERENCE_SERVICE_NAME
            value: keyed
          resources:
            limits:
              cpu: '1'
              memory: 1Gi
            requests:
              cpu: 500m
              memory: 1Gi
          readinessProbe:
            tcpSocket:
              port: 8080
            timeoutSeconds: 1
            periodSeconds: 10
            successThreshold: 1
            failureThreshold: 3
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          imagePullPolicy: IfNotPresent
        restartPolicy: Always
        terminationGracePeriodSeconds: 30
        dnsPolicy: ClusterFirst
        securityContext: {}
        schedulerName: default-scheduler
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxUnavailable: 25%
        maxSurge: 25%
    revisionHistoryLimit: 10
    progressDeadlineSeconds: 600
- kind: Deployment
  apiVersion: apps/v1
  metadata:
    name: no-id-predictor
    namespace: default
    labels:
      app: isvc.no-id-predictor
      component: predictor
      serving.kserve.io/inferenceservice: no-id
    annotations:
      internal.serving.kserve.io/confidential-enabled: 'true'
      internal.serving.kserve.io/storage-initializer-sourceuri: gs://example-models/iris
      prometheus.kserve.io/port: '8080'
      serving.kserve.io/deploymentMode: Standard
  spec:
    selector:
      matchLabels:
        app: isvc.no-id-predictor
    template:
      metadata:
        name: no-id-predictor
        namespace: default
        labels:
          app: isvc.no-id-predictor
          component: predictor
          serving.kserve.io/inferenceservice: no-id
        annotations:
          internal.serving.kserve.io/confidential-enabled: 'true'
          internal.serving.kserve.io/storage-initializer-sourceuri: gs://example-models/iris
          prometheus.kserve.io/port: '8080'
          serving.kserve.io/deploymentMode: Standard
      spec:
        containers:
        - name: kserve-container
          image: registry.example/classic:1
          args:
          - --model_name=no-id
          - --model_dir=/mnt/models
          env:
          - name: INFERENCE_SERVICE_NAME
            value: no-id
          resources:
            limits:
              cpu: '1'
              memory: 1Gi
            requests:
              cpu: 500m
              memory: 1Gi
          readinessProbe:
            tcpSocket:
              port: 8080
            timeoutSeconds: 1
            periodSeconds: 10
            successThreshold: 1
            failureThreshold: 3
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          imagePullPolicy: IfNotPresent
        restartPolicy: Always
        terminationGracePeriodSeconds: 30
        dnsPolicy: ClusterFirst
        securityContext: {}
        schedulerName: default-scheduler
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxUnavailable: 25%
        maxSurge: 25%
    revisionHistoryLimit: 10
    progressDeadlineSeconds: 600
- kind: HorizontalPodAutoscaler
  apiVersion: autoscaling/v2
  metadata:
    name: claim-predictor
    namespace: default
    labels:
      app: isvc.claim-predictor
      component: predictor
      serving.kserve.io/inferenceservice: claim
    annotations:
      internal.serving.kserve.io/confidential-enabled: 'true'
      internal.serving.kserve.io/confidential-resource-id: kbs:///models/key/iris
      internal.serving.kserve.io/storage-initializer-sourceuri: pvc://models/iris
      prometheus.kserve.io/port: '8080'
      serving.kserve.io/deploymentMode: Standard
  spec:
    scaleTargetRef:
      kind: Deployment
      name: claim-predictor
      apiVersion: apps/v1
    minReplicas: 1
    maxReplicas: 1
    metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 80
    behavior: {}
- kind: HorizontalPodAutoscaler
  apiVersion: autoscaling/v2
  metadata:
    name: disabled-predictor
    namespace: default
    labels:
      app: isvc.disabled-predictor
      component: predictor
      serving.kserve.io/inferenceservice: disabled
    annotations:
      internal.serving.kserve.io/storage-initializer-sourceuri: s3://example-models/iris
      prometheus.kserve.io/port: '8080'
      serving.kserve.io/deploymentMode: Standard
  spec:
    scaleTargetRef:
      kind: Deployment
      name: disabled-predictor
      apiVersion: apps/v1
    minReplicas: 1
    maxReplicas: 1
    metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 80
    behavior: {}
- kind: HorizontalPodAutoscaler
  apiVersion: autoscaling/v2
  metadata:
    name: image-predictor
    namespace: default
    labels:
      app: isvc.image-predictor
      component: predictor
      serving.kserve.io/inferenceservice: image
    annotations:
      internal.serving.kserve.io/confidential-enabled: 'true'
      internal.serving.kserve.io/confidential-resource-id: kbs:///models/key/iris
      internal.serving.kserve.io/storage-initializer-sourceuri: oci://registry.example/models/iris:3
      prometheus.kserve.io/port: '8080'
      serving.kserve.io/deploymentMode: Standard
  spec:
    scaleTargetRef:
      kind: Deployment
      name: image-predictor
      apiVersion: apps/v1
    minReplicas: 1
    maxReplicas: 1
    metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 80
    behavior: {}
- kind: HorizontalPodAutoscaler
  apiVersion: autoscaling/v2
  metadata:
    name: keyed-predictor
    namespace: default
    labels:
      app: isvc.keyed-predictor
      component: predictor
      serving.kserve.io/inferenceservice: keyed
    annotations:
      internal.serving.kserve.io/confidential-enabled: 'true'
      internal.serving.kserve.io/confidential-resource-id: kbs:///models/key/iris
      internal.serving.kserve.io/storage-initializer-sourceuri: s3://example-models/iris
      prometheus.kserve.io/port: '8080'
      serving.kserve.io/deploymentMode: Standard
  spec:
    scaleTargetRef:
      kind: Deployment
      name: keyed-predictor
      apiVersion: apps/v1
    minReplicas: 1
    maxReplicas: 1
    metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 80
    behavior: {}
- kind: HorizontalPodAutoscaler
  apiVersion: autoscaling/v2
  metadata:
    name: no-id-predictor
    namespace: default
    labels:
      app: isvc.no-id-predictor
      component: predictor
      serving.kserve.io/inferenceservice: no-id
    annotations:
      internal.serving.kserve.io/confidential-enabled: 'true'
      internal.serving.kserve.io/storage-initializer-sourceuri: gs://example-models/iris
      prometheus.kserve.io/port: '8080'
      serving.kserve.io/deploymentMode: Standard
  spec:
    scaleTargetRef:
      kind: Deployment
      name: no-id-predictor
      apiVersion: apps/v1
    minReplicas: 1
    maxReplicas: 1
    metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 80
    behavior: {}
- kind: Ingress
  apiVersion: networking.k8s.io/v1
  metadata:
    name: claim
    namespace: default
    annotations:
      modelFormat: sklearn
      serving.kserve.io/deploymentMode: Standard
  spec:
    ingressClassName: istio
    rules:
    - host: claim-default.example.com
      http:
        paths:
        - path: /
          pathType: Prefix
          backend:
            service:
              name: claim-predictor
              port:
                number: 80
    - host: claim-predictor-default.example.com
      http:
        paths:
        - path: /
          pathType: Prefix
          backend:
            service:
              name: claim-predictor
              port:
                number: 80
- kind: Ingress
  apiVersion: networking.k8s.io/v1
  metadata:
    name: disabled
    namespace: default
    annotations:
      modelFormat: sklearn
      serving.kserve.io/deploymentMode: Standard
  spec:
    ingressClassName: istio
    rules:
    - host: disabled-default.example.com
      http:
        paths:
        - path: /
          pathType: Prefix
          backend:
            service:
              name: disabled-predictor
              port:
                number: 80
    - host: disabled-predictor-default.example.com
      http:
        paths:
        - path: /
          pathType: Prefix
          backend:
            service:
              name: disabled-predictor
              port:
                number: 80
- kind: Ingress
  apiVersion: networking.k8s.io/v1
  metadata:
    name: image
    namespace: default
    annotations:
      modelFormat: sklearn
      serving.kserve.io/deploymentMode: Standard
  spec:
    ingressClassName: istio
    rules:
    - host: image-default.example.com
      http:
        paths:
        - path: /
          pathType: Prefix
          backend:
            service:
              name: image-predictor
              port:
                number: 80
    - host: image-predictor-default.example.com
      http:
        paths:
        - path: /
          pathType: Prefix
          backend:
            service:
              name: image-predictor
              port:
                number: 80
- kind: Ingress
  apiVersion: networking.k8s.io/v1
  metadata:
    name: keyed
    namespace: default
    annotations:
      modelFormat: sklearn
      serving.kserve.io/deploymentMode: Standard
  spec:
    ingressClassName: istio
    rules:
    - host: keyed-default.example.com
      http:
        paths:
        - path: /
          pathType: Prefix
          backend:
            service:
              name: keyed-predictor
              port:
                number: 80
    - host: keyed-predictor-default.example.com
      http:
        paths:
        - path: /
          pathType: Prefix
          backend:
            service:
              name: keyed-predictor
              port:
                number: 80
- kind: Ingress
  apiVersion: networking.k8s.io/v1
  metadata:
    name: no-id
    namespace: default
    annotations:
      modelFormat: sklearn
      serving.kserve.io/deploymentMode: Standard
  spec:
    ingressClassName: istio
    rules:
    - host: no-id-default.example.com
      http:
        paths:
        - path: /
          pathType: Prefix
          backend:
            service:
              name: no-id-predictor
              port:
                number: 80
    - host: no-id-predictor-default.example.com
      http:
        paths:
        - path: /
          pathType: Prefix
          backend:
            service:
              name: no-id-predictor
              port:
                number: 80
- kind: Service
  apiVersion: v1
  metadata:
    name: claim-predictor
    namespace: default
    labels:
      app: isvc.claim-predictor
      component: predictor
      serving.kserve.io/inferenceservice: claim
    annotations:
      internal.serving.kserve.io/confidential-enabled: 'true'
      internal.serving.kserve.io/confidential-resource-id: kbs:///models/key/iris
      internal.serving.kserve.io/storage-initializer-sourceuri: pvc://models/iris
      prometheus.kserve.io/port: '8080'
      serving.kserve.io/deploymentMode: Standard
  spec:
    ports:
    - name: claim-predictor
      protocol: TCP
      port: 80
      targetPort: 8080
    selector:
      app: isvc.claim-predictor
- kind: Service
  apiVersion: v1
  metadata:
    name: disabled-predictor
    namespace: default
    labels:
      app: isvc.disabled-predictor
      component: predictor
      serving.kserve.io/inferenceservice: disabled
    annotations:
      internal.serving.kserve.io/storage-initializer-sourceuri: s3://example-models/iris
      prometheus.kserve.io/port: '8080'
      serving.kserve.io/deploymentMode: Standard
  spec:
    ports:
    - name: disabled-predictor
      protocol: TCP
      port: 80
      targetPort: 8080
    selector:
      app: isvc.disabled-predictor
- kind: Service
  apiVersion: v1
  metadata:
    name: image-predictor
    namespace: default
    labels:
      app: isvc.image-predictor
      component: predictor
      serving.kserve.io/inferenceservice: image
    annotations:
      internal.serving.kserve.io/confidential-enabled: 'true'
      internal.serving.kserve.io/confidential-resource-id: kbs:///models/key/iris
      internal.serving.kserve.io/storage-initializer-sourceuri: oci://registry.example/models/iris:3
      prometheus.kserve.io/port: '8080'
      serving.kserve.io/deploymentMode: Standard
  spec:
    ports:
    - name: image-predictor
      protocol: TCP
      port: 80
      targetPort: 8080
    selector:
      app: isvc.image-predictor
- kind: Service
  apiVersion: v1
  metadata:
    name: keyed-predictor
    namespace: default
    labels:
      app: isvc.keyed-predictor
      component: predictor
      serving.kserve.io/inferenceservice: keyed
    annotations:
      internal.serving.kserve.io/confidential-enabled: 'true'
      internal.serving.kserve.io/confidential-resource-id: kbs:///models/key/iris
      internal.serving.kserve.io/storage-initializer-sourceuri: s3://example-models/iris
      prometheus.kserve.io/port: '8080'
      serving.kserve.io/deploymentMode: Standard
  spec:
    ports:
    - name: keyed-predictor
      protocol: TCP
      port: 80
      targetPort: 8080
    selector:
      app: isvc.keyed-predictor
- kind: Service
  apiVersion: v1
  metadata:
    name: no-id-predictor
    namespace: default
    labels:
      app: isvc.no-id-predictor
      component: predictor
      serving.kserve.io/inferenceservice: no-id
    annotations:
      internal.serving.kserve.io/confidential-enabled: 'true'
      internal.serving.kserve.io/storage-initializer-sourceuri: gs://example-models/iris
      prometheus.kserve.io/port: '8080'
      serving.kserve.io/deploymentMode: Standard
  spec:
    ports:
    - name: no-id-predictor
      protocol: TCP
      port: 80
      targetPort: 8080
    selector:
      app: isvc.no-id-predictor
injectedPodTemplates:
  claim-predictor:
    metadata:
      name: claim-predictor
      namespace: default
      labels:
        app: isvc.claim-predictor
        component: predictor
        serving.kserve.io/inferenceservice: claim
      annotations:
        internal.serving.kserve.io/confidential-enabled: 'true'
        internal.serving.kserve.io/confidential-resource-id: kbs:///models/key/iris
        internal.serving.kserve.io/storage-initializer-sourceuri: pvc://models/iris
        prometheus.kserve.io/port: '8080'
        serving.kserve.io/deploymentMode: Standard
        serving.kserve.io/enable-metric-aggregation: 'false'
        serving.kserve.io/enable-prometheus-scraping: 'false'
    spec:
      containers:
      - name: kserve-container
        image: registry.example/classic:1
        args:
        - --model_name=claim
        - --model_dir=/mnt/models
        env:
        - name: INFERENCE_SERVICE_NAME
          value: claim
        resources:
          limits:
            cpu: '1'
            memory: 1Gi
          requests:
            cpu: 500m
            memory: 1Gi
        readinessProbe:
          tcpSocket:
            port: 8080
          timeoutSeconds: 1
          periodSeconds: 10
          successThreshold: 1
          failureThreshold: 3
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        imagePullPolicy: IfNotPresent
        volumeMounts:
        - mountPath: /mnt/models
          name: kserve-pvc-source
          readOnly: true
          subPath: iris
      restartPolicy: Always
      terminationGracePeriodSeconds: 30
      dnsPolicy: ClusterFirst
      securityContext: {}
      schedulerName: default-scheduler
      volumes:
      - name: kserve-pvc-source
        persistentVolumeClaim:
          claimName: models
  disabled-predictor:
    metadata:
      name: disabled-predictor
      namespace: default
      labels:
        app: isvc.disabled-predictor
        component: predictor
        serving.kserve.io/inferenceservice: disabled
      annotations:
        internal.serving.kserve.io/storage-initializer-sourceuri: s3://example-models/iris
        prometheus.kserve.io/port: '8080'
        serving.kserve.io/deploymentMode: Standard
        serving.kserve.io/enable-metric-aggregation: 'false'
        serving.kserve.io/enable-prometheus-scraping: 'false'
    spec:
      containers:
      - name: kserve-container
        image: registry.example/classic:1
        args:
        - --model_name=disabled
        - --model_dir=/mnt/models
        env:
        - name: INFERENCE_SERVICE_NAME
          value: disabled
        resources:
          limits:
            cpu: '1'
            memory: 1Gi
          requests:
            cpu: 500m
            memory: 1Gi
        readinessProbe:
          tcpSocket:
            port: 8080
          timeoutSeconds: 1
          periodSeconds: 10
          successThreshold: 1
          failureThreshold: 3
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        imagePullPolicy: IfNotPresent
        volumeMounts:
        - mountPath: /mnt/models
          name: kserve-provision-location
          readOnly: true
      restartPolicy: Always
      terminationGracePeriodSeconds: 30
      dnsPolicy: ClusterFirst
      securityContext: {}
      schedulerName: default-scheduler
      volumes:
      - emptyDir: {}
        name: kserve-provision-location
      initContainers:
      - args:
        - s3://example-models/iris
        - /mnt/models
        env:
        - name: HF_HUB_ENABLE_HF_TRANSFER
          value: '1'
        - name: HF_XET_HIGH_PERFORMANCE
          value: '1'
        - name: HF_XET_NUM_CONCURRENT_RANGE_GETS
          value: '8'
        image: registry.example/download:1
        name: storage-initializer
        resources:
          limits:
            cpu: '1'
            memory: 1Gi
          requests:
            cpu: 100m
            memory: 100Mi
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /mnt/models
          name: kserve-provision-location
  image-predictor:
    metadata:
      name: image-predictor
      namespace: default
      labels:
        app: isvc.image-predictor
        component: predictor
        serving.kserve.io/inferenceservice: image
      annotations:
        internal.serving.kserve.io/confidential-enabled: 'true'
        internal.serving.kserve.io/confidential-resource-id: kbs:///models/key/iris
        internal.serving.kserve.io/storage-initializer-sourceuri: oci://registry.example/models/iris:3
        prometheus.kserve.io/port: '8080'
        serving.kserve.io/deploymentMode: Standard
        serving.kserve.io/enable-metric-aggregation: 'false'
        serving.kserve.io/enable-prometheus-scraping: 'false'
    spec:
      containers:
      - name: kserve-container
        image: registry.example/classic:1
        args:
        - --model_name=image
        - --model_dir=/mnt/models
        env:
        - name: INFERENCE_SERVICE_NAME
          value: image
        - name: MODEL_INIT_MODE
          value: async
        resources:
          limits:
            cpu: '1'
            memory: 1Gi
          requests:
            cpu: 500m
            memory: 1Gi
        readinessProbe:
          tcpSocket:
            port: 8080
          timeoutSeconds: 1
          periodSeconds: 10
          successThreshold: 1
          failureThreshold: 3
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        imagePullPolicy: IfNotPresent
        securityContext:
          runAsUser: 1010
        volumeMounts:
        - mountPath: /mnt
          name: kserve-provision-location
      - args:
        - sh
        - -c
        - ln -sf /proc/$$$$/root/models /mnt/models && sleep infinity
        image: registry.example/models/iris:3
        name: modelcar
        resources:
          limits:
            cpu: 10m
            memory: 15Mi
          requests:
            cpu: 10m
            memory: 15Mi
        securityContext:
          runAsUser: 1010
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /mnt
          name: kserve-provision-location
      restartPolicy: Always
      terminationGracePeriodSeconds: 30
      dnsPolicy: ClusterFirst
      securityContext: {}
      schedulerName: default-scheduler
      initContainers:
      - args:
        - sh
        - -c
        - 'echo ''Pre-fetching modelcar registry.example/models/iris:3: '' && [ -d /models ] && [ "$$(ls -A /models)" ] && echo ''OK ... Prefetched and valid (/models exists)'' || (echo ''NOK ... Prefetched but modelcar is invalid (/models does not exist or is empty)'' && exit 1)'
        image: registry.example/models/iris:3
        name: modelcar-init
        resources:
          limits:
            cpu: 10m
            memory: 15Mi
          requests:
            cpu: 10m
            memory: 15Mi
        terminationMessagePolicy: FallbackToLogsOnError
      volumes:
      - emptyDir: {}
        name: kserve-provision-location
      shareProcessNamespace: true
  keyed-predictor:
    metadata:
      name: keyed-predictor
      namespace: default
      labels:
        app: isvc.keyed-predictor
        component: predictor
        serving.kserve.io/inferenceservice: keyed
      annotations:
        internal.serving.kserve.io/confidential-enabled: 'true'
        internal.serving.kserve.io/confidential-resource-id: kbs:///models/key/iris
        internal.serving.kserve.io/storage-initializer-sourceuri: s3://example-models/iris
        prometheus.kserve.io/port: '8080'
        serving.kserve.io/deploymentMode: Standard
        serving.kserve.io/enable-metric-aggregation: 'false'
        serving.kserve.io/enable-prometheus-scraping: 'false'
    spec:
      containers:
      - name: kserve-container
        image: registry.example/classic:1
        args:
        - --model_name=keyed
        - --model_dir=/mnt/models
        env:
        - name: INFERENCE_SERVICE_NAME
          value: keyed
        resources:
          limits:
            cpu: '1'
            memory: 1Gi
          requests:
            cpu: 500m
            memory: 1Gi
        readinessProbe:
          tcpSocket:
            port: 8080
          timeoutSeconds: 1
          periodSeconds: 10
          successThreshold: 1
          failureThreshold: 3
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        imagePullPolicy: IfNotPresent
        volumeMounts:
        - mountPath: /mnt/models
          name: kserve-provision-location
          readOnly: true
      restartPolicy: Always
      terminationGracePeriodSeconds: 30
      dnsPolicy: ClusterFirst
      securityContext: {}
      schedulerName: default-scheduler
      volumes:
      - emptyDir: {}
        name: kserve-provision-location
      initContainers:
      - args:
        - s3://example-models/iris
        - /mnt/models
        env:
        - name: HF_HUB_ENABLE_HF_TRANSFER
          value: '1'
        - name: HF_XET_HIGH_PERFORMANCE
          value: '1'
        - name: HF_XET_NUM_CONCURRENT_RANGE_GETS
          value: '8'
        - name: CONFIDENTIAL_ENABLED
          value: 'true'
        - name: CONFIDENTIAL_RESOURCE_ID
          value: kbs:///models/key/iris
        image: registry.example/download:1
        name: storage-initializer
        resources:
          limits:
            cpu: '1'
            memory: 1Gi
          requests:
            cpu: 100m
            memory: 100Mi
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /mnt/models
          name: kserve-provision-location
  no-id-predictor:
    metadata:
      name: no-id-predictor
      namespace: default
      labels:
        app: isvc.no-id-predictor
        component: predictor
        serving.kserve.io/inferenceservice: no-id
      annotations:
        internal.serving.kserve.io/confidential-enabled: 'true'
        internal.serving.kserve.io/storage-initializer-sourceuri: gs://example-models/iris
        prometheus.kserve.io/port: '8080'
        serving.kserve.io/deploymentMode: Standard
        serving.kserve.io/enable-metric-aggregation: 'false'
        serving.kserve.io/enable-prometheus-scraping: 'false'
    spec:
      containers:
      - name: kserve-container
        image: registry.example/classic:1
        args:
        - --model_name=no-id
        - --model_dir=/mnt/models
        env:
        - name: INFERENCE_SERVICE_NAME
          value: no-id
        resources:
          limits:
            cpu: '1'
            memory: 1Gi
          requests:
            cpu: 500m
            memory: 1Gi
        readinessProbe:
          tcpSocket:
            port: 8080
          timeoutSeconds: 1
          periodSeconds: 10
          successThreshold: 1
          failureThreshold: 3
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        imagePullPolicy: IfNotPresent
        volumeMounts:
        - mountPath: /mnt/models
          name: kserve-provision-location
          readOnly: true
      restartPolicy: Always
      terminationGracePeriodSeconds: 30
      dnsPolicy: ClusterFirst
      securityContext: {}
      schedulerName: default-scheduler
      volumes:
      - emptyDir: {}
        name: kserve-provision-location
      initContainers:
      - args:
        - gs://example-models/iris
        - /mnt/models
        env:
        - name: HF_HUB_ENABLE_HF_TRANSFER
          value: '1'
        - name: HF_XET_HIGH_PERFORMANCE
          value: '1'
        - name: HF_XET_NUM_CONCURRENT_RANGE_GETS
          value: '8'
        - name: CONFIDENTIAL_ENABLED
          value: 'true'
        image: registry.example/download:1
        name: storage-initializer
        resources:
          limits:
            cpu: '1'
            memory: 1Gi
          requests:
            cpu: 100m
            memory: 100Mi
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /mnt/models
          name: kserve-provision-location

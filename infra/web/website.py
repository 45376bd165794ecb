"""The web client's hosting: a private bucket behind CloudFront."""

from __future__ import annotations

from aws_cdk import Aws, Duration, RemovalPolicy
from aws_cdk import aws_certificatemanager as acm
from aws_cdk import aws_cloudfront as cloudfront
from aws_cdk import aws_s3 as s3
from aws_cdk.aws_cloudfront_origins import S3BucketOrigin
from constructs import Construct

from infra.nag import suppress_nag
from infra.settings import StackSettings
from minesweeper_app.web_headers import SECURITY_HEADERS, content_security_policy


class Website(Construct):
    def __init__(self, scope: Construct, settings: StackSettings) -> None:
        super().__init__(scope, "Website")
        # CloudFront's names span regions, and a stage may be deployed in two.
        self._name = f"{settings.stack_name}-{Aws.REGION}"
        self.bucket = s3.Bucket(
            self,
            "Files",
            block_public_access=s3.BlockPublicAccess.BLOCK_ALL,
            enforce_ssl=True,
            removal_policy=RemovalPolicy.DESTROY,
        )
        access = cloudfront.S3OriginAccessControl(
            self, "Access", origin_access_control_name=self._name
        )
        certificate = None
        if arn := settings.web_certificate:
            certificate = acm.Certificate.from_certificate_arn(self, "Certificate", arn)
        self.distribution = cloudfront.Distribution(
            self,
            "Distribution",
            comment=settings.stack_name,
            default_root_object="index.html",
            default_behavior=cloudfront.BehaviorOptions(
                origin=S3BucketOrigin.with_origin_access_control(
                    self.bucket, origin_access_control=access
                ),
                viewer_protocol_policy=cloudfront.ViewerProtocolPolicy.REDIRECT_TO_HTTPS,
            ),
            http_version=cloudfront.HttpVersion.HTTP2_AND_3,
            domain_names=[settings.web_domain] if settings.web_domain else None,
            certificate=certificate,
        )
        self.host = self.distribution.distribution_domain_name
        # CloudFront's own name stays in use beside a custom one: guests are kept by origin.
        self.origins = [f"https://{host}" for host in (settings.web_domain, self.host) if host]
        self.url = self.origins[0]

        suppress_nag(
            self.bucket, "S1", "It holds only public files, and only CloudFront reads them."
        )
        suppress_nag(self.distribution, "CFR1", "The game is for players everywhere.")
        suppress_nag(
            self.distribution, "CFR2", "It serves static files: nothing for a WAF to guard."
        )
        suppress_nag(self.distribution, "CFR3", "Play goes to the API, which keeps the access log.")
        if not certificate:
            suppress_nag(self.distribution, "CFR4", "CloudFront's own name has a fixed TLS policy.")

    def add_response_headers(self, connect_to: list[str]) -> None:
        """A second step, because the API and the user pool depend on this site's origin."""
        custom = dict(SECURITY_HEADERS)
        # CloudFront refuses these as custom headers; they have fields of their own.
        del custom["X-Content-Type-Options"]
        frames = cloudfront.HeadersFrameOption[custom.pop("X-Frame-Options")]
        referrer = custom.pop("Referrer-Policy").upper().replace("-", "_")
        policy = cloudfront.ResponseHeadersPolicy(
            self,
            "Headers",
            response_headers_policy_name=self._name,
            security_headers_behavior=cloudfront.ResponseSecurityHeadersBehavior(
                content_security_policy=cloudfront.ResponseHeadersContentSecurityPolicy(
                    content_security_policy=content_security_policy(connect_to), override=True
                ),
                content_type_options=cloudfront.ResponseHeadersContentTypeOptions(override=True),
                frame_options=cloudfront.ResponseHeadersFrameOptions(
                    frame_option=frames, override=True
                ),
                referrer_policy=cloudfront.ResponseHeadersReferrerPolicy(
                    referrer_policy=cloudfront.HeadersReferrerPolicy[referrer], override=True
                ),
                strict_transport_security=cloudfront.ResponseHeadersStrictTransportSecurity(
                    access_control_max_age=Duration.days(365), override=True
                ),
            ),
            custom_headers_behavior=cloudfront.ResponseCustomHeadersBehavior(
                custom_headers=[
                    cloudfront.ResponseCustomHeader(header=header, value=value, override=True)
                    for header, value in custom.items()
                ]
            ),
        )
        resource = self.distribution.node.default_child
        assert isinstance(resource, cloudfront.CfnDistribution)
        resource.add_property_override(
            "DistributionConfig.DefaultCacheBehavior.ResponseHeadersPolicyId",
            policy.response_headers_policy_id,
        )
